package bench

import (
	"bytes"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"
)

// install is a folder with a freshly built fairfrag in it.
type install struct {
	*testing.B
	dir string
}

func newInstall(b *testing.B) install {
	in := install{b, b.TempDir()}
	build := exec.CommandContext(b.Context(), "go", "build", "-o", in.path("fairfrag"), "../..")
	build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
	in.check(build.Run())
	return in
}

func (in install) check(err error) {
	in.Helper()
	if err != nil {
		in.Fatal(err)
	}
}

func (in install) path(name string) string { return filepath.Join(in.dir, name) }

func (in install) write(name, content string) {
	in.check(os.WriteFile(in.path(name), []byte(content), 0o600))
}

func (in install) command(line string) *exec.Cmd {
	cmd := exec.CommandContext(in.Context(), in.path("fairfrag"), strings.Fields(line)...)
	cmd.Dir, cmd.Stderr = in.dir, new(bytes.Buffer)
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} // a benchmark that is killed leaves no daemon
	return cmd
}

// run runs a command to its end, with its standard output going to out.
func (in install) run(line string, out io.Writer) {
	in.Helper()
	cmd := in.command(line)
	cmd.Stdout = out
	if err := cmd.Run(); err != nil {
		in.Fatalf("fairfrag %s: %v\n%s", line, err, cmd.Stderr)
	}
}

// freeAddresses gives n different loopback addresses that nothing listens on.
func (in install) freeAddresses(n int) (addresses []string) {
	for range n {
		listener, err := net.Listen("tcp4", "127.0.0.1:0")
		in.check(err)
		defer listener.Close()
		addresses = append(addresses, listener.Addr().String())
	}
	return addresses
}

// longWait bounds every wait. The longest is for a first start that reads 100,000 logs.
const longWait = 10 * time.Minute

func (in install) await(what string, done func() bool) {
	in.Helper()
	for deadline := time.Now().Add(longWait); !done(); time.Sleep(5 * time.Millisecond) {
		if time.Now().After(deadline) {
			in.Fatalf("waited %v for %s", longWait, what)
		}
	}
}

// daemon is a running `fairfrag run`.
type daemon struct {
	install
	cmd   *exec.Cmd
	pages string
	ended chan error
}

// start runs the daemon on config.toml, which must serve the pages at that address.
func (in install) start(pages string) daemon {
	d := daemon{in, in.command("run"), pages, make(chan error, 1)}
	in.check(d.cmd.Start())
	go func() { d.ended <- d.cmd.Wait() }()
	in.await("the pages", func() bool {
		if len(d.ended) > 0 {
			in.Fatalf("fairfrag run: %s", d.cmd.Stderr)
		}
		conn, err := net.Dial("tcp", pages)
		return err == nil && conn.Close() == nil
	})
	return d
}

func (d daemon) stop() {
	d.check(d.cmd.Process.Signal(syscall.SIGTERM))
	d.await("the daemon to stop", func() bool { return len(d.ended) > 0 })
	if err := <-d.ended; err != nil {
		d.Fatalf("fairfrag run: %v\n%s", err, d.cmd.Stderr)
	}
}

func (d daemon) get(path string) string {
	d.Helper()
	response, err := (&http.Client{Timeout: longWait}).Get("http://" + d.pages + path)
	d.check(err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	d.check(err)
	if response.StatusCode != http.StatusOK {
		d.Fatalf("%s: %s", path, response.Status)
	}
	return string(body)
}

// metrics sums each metric over its labels.
func (d daemon) metrics() map[string]float64 {
	sums := map[string]float64{}
	for line := range strings.Lines(d.get("/metrics")) {
		if fields := strings.Fields(line); fields[0] != "#" {
			value, err := strconv.ParseFloat(fields[len(fields)-1], 64)
			d.check(err)
			name, _, _ := strings.Cut(fields[0], "{")
			sums[name] += value
		}
	}
	return sums
}

// peakMB is the most that the daemon has had resident, in millions of bytes.
func (d daemon) peakMB() float64 { return d.statusMB("VmHWM") }

// statusMB reads a size from /proc. RssAnon is the memory in use, mapped pages aside.
func (d daemon) statusMB(field string) float64 {
	status, err := os.ReadFile(fmt.Sprintf("/proc/%d/status", d.cmd.Process.Pid))
	d.check(err)
	_, value, _ := strings.Cut(string(status), field+":")
	var kB float64
	_, err = fmt.Sscan(value, &kB)
	d.check(err)
	return kB * 1024 / 1e6
}

// awaitQuiet returns once the daemon has finished the work that it does at its start.
func (d daemon) awaitQuiet() {
	d.await("the daemon to go quiet", func() bool {
		before := d.metrics()["process_cpu_seconds_total"]
		time.Sleep(time.Second)
		return d.metrics()["process_cpu_seconds_total"]-before < 0.05
	})
}
