// Package browsertest drives headless Chromium in tests.
package browsertest

import (
	"context"
	"os"
	"os/exec"
	"slices"
	"testing"
	"time"

	"github.com/chromedp/chromedp"
)

// stepTimeout bounds each step. It only has to end a test that hangs, so it suits a machine under heavy load.
const stepTimeout = 2 * time.Minute

// Browser is one Chromium process, which ends with the test.
type Browser struct{ ctx context.Context }

// Start runs the Chromium on PATH. Without one the test is skipped, or fails if FAIRFRAG_REQUIRE_BROWSER is 1.
func Start(t *testing.T) *Browser {
	t.Helper()
	path := find()
	if path == "" {
		const why = "no chromium, chromium-browser or google-chrome on PATH"
		if os.Getenv("FAIRFRAG_REQUIRE_BROWSER") == "1" {
			t.Fatal(why + ", and FAIRFRAG_REQUIRE_BROWSER is 1")
		}
		t.Skip(why)
	}
	options := slices.Concat(chromedp.DefaultExecAllocatorOptions[:], []chromedp.ExecAllocatorOption{
		chromedp.ExecPath(path),
		chromedp.StartTimeout(stepTimeout),
		chromedp.DisableGPU,
		// Each window would start renderers for its own address bar and a spare one, which cost more than the pages do.
		chromedp.Flag("disable-features", "Translate,WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess"),
		chromedp.Flag("disable-quic", true),
		chromedp.Flag("disable-component-update", true),
		chromedp.Flag("no-sandbox", os.Geteuid() == 0), // Chromium refuses to run as root without it
	})
	ctx, stop := chromedp.NewExecAllocator(context.Background(), options...)
	t.Cleanup(stop)
	ctx, cancel := chromedp.NewContext(ctx)
	t.Cleanup(cancel)
	if err := chromedp.Do(ctx); err != nil {
		t.Fatalf("start %s: %v", path, err)
	}
	return &Browser{ctx}
}

func find() string {
	for _, name := range []string{"chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	return ""
}
