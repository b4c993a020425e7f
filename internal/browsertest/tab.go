package browsertest

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
)

// Tab is one page in a Browser. Its methods fail the test when they cannot do their job. Selectors are CSS.
type Tab struct {
	t   *testing.T
	ctx context.Context
}

// Open loads url in a tab that shares no storage with any other, as another visitor's would.
// An uncaught exception or a violation of the content security policy fails the test.
func (b *Browser) Open(t *testing.T, url string) *Tab {
	t.Helper()
	ctx, cancel := chromedp.NewContext(b.ctx, chromedp.WithNewBrowserContext())
	// The first action opens the tab, which then lives as long as that action's context, so the context cannot have a deadline.
	timeout := time.AfterFunc(stepTimeout, cancel)
	defer timeout.Stop()
	if err := chromedp.Do(ctx); err != nil {
		cancel()
		t.Fatalf("open a tab: %v", err)
	}
	messages, watched := chromedp.Console(ctx), make(chan struct{})
	go func() {
		defer close(watched)
		for message, err := range messages {
			if err != nil {
				return
			}
			if message.IsException() || message.Source == "security" {
				t.Errorf("in the browser's console: %s", message)
			}
		}
	}()
	t.Cleanup(func() { cancel(); <-watched })
	tab := &Tab{t, ctx}
	tab.Do(chromedp.EmulateViewport(1280, 900), chromedp.Navigate(url))
	return tab
}

// Do runs chromedp actions that return no value.
func (tab *Tab) Do(steps ...chromedp.Action[chromedp.Void]) {
	tab.t.Helper()
	Run(tab, chromedp.Steps(steps...))
}

// Run runs one of chromedp's actions and returns its value.
func Run[T any](tab *Tab, action chromedp.Action[T]) T {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, stepTimeout)
	defer cancel()
	value, err := chromedp.Run(ctx, action)
	if err != nil {
		tab.t.Fatalf("browser: %v", err)
	}
	return value
}

// Click waits for the first match of selector to show, and clicks it with the mouse.
func (tab *Tab) Click(selector string) {
	tab.t.Helper()
	tab.Do(chromedp.Click(chromedp.CSS(selector)))
}

// DoubleTap clicks the first match of selector, calls between, and clicks the same spot again.
// However long between takes, the page is told that the clicks came a quarter of a second apart.
func (tab *Tab) DoubleTap(selector string, between func()) {
	tab.t.Helper()
	tab.Wait(fmt.Sprintf("document.querySelector(%q)", selector))
	at := Run(tab, chromedp.Evaluate[[2]float64](fmt.Sprintf(`{
		const target = document.querySelector(%q);
		target.scrollIntoView({block: "nearest"});
		const box = target.getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2];
	}`, selector)))
	tap := func(when time.Time) {
		tab.Do(chromedp.MouseClickXY(at[0], at[1], func(p *input.DispatchMouseEventParams) {
			p.Timestamp = input.TimeSinceEpoch(float64(when.UnixMilli()) / 1000)
		}))
	}
	first := time.Now()
	tap(first)
	between()
	second := first.Add(250 * time.Millisecond)
	time.Sleep(time.Until(second))
	tap(second)
}

// Inject makes every page that is loaded from now on run script before its own scripts.
func (tab *Tab) Inject(script string) {
	tab.t.Helper()
	tab.Do(chromedp.Func(func(ctx context.Context, _ *chromedp.Target) error {
		_, err := chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
		return err
	}))
}

// Type waits for the first match of selector to show, and types keys into it; "\r" is Enter.
func (tab *Tab) Type(selector, keys string) {
	tab.t.Helper()
	tab.Do(chromedp.SendKeys(chromedp.CSS(selector), keys))
}

// Texts returns the text of each match of selector as it is now, without space at the ends.
func (tab *Tab) Texts(selector string) []string {
	tab.t.Helper()
	return Run(tab, chromedp.Evaluate[[]string](fmt.Sprintf("[...document.querySelectorAll(%q)].map(e => e.textContent.trim())", selector)))
}

// WaitText waits until an element that matches selector contains text.
func (tab *Tab) WaitText(selector, text string) {
	tab.t.Helper()
	tab.Wait(fmt.Sprintf("[...document.querySelectorAll(%q)].some(e => e.textContent.includes(%q))", selector, text))
}

// Wait waits until the page is loaded and a JavaScript expression is true. Unlike chromedp.Poll, it keeps waiting if another page is loaded.
func (tab *Tab) Wait(expression string) {
	tab.t.Helper()
	ctx, cancel := context.WithTimeout(tab.ctx, stepTimeout)
	defer cancel()
	check := chromedp.Evaluate[bool](`document.readyState === "complete" && Boolean(` + expression + ")")
	for {
		ok, err := chromedp.Run(ctx, check)
		if ok {
			return
		}
		select {
		case <-ctx.Done():
			tab.t.Fatalf("never true: %s (last error: %v)\nThe page says:\n%s", expression, err, tab.Texts("body"))
		case <-time.After(20 * time.Millisecond):
		}
	}
}
