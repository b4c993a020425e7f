package discord_test

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"
	"unicode/utf8"
)

type message struct {
	Embeds []struct {
		Title, URL, Description string
		Fields                  []struct{ Name, Value string }
	}
	AllowedMentions *struct{ Parse []string } `json:"allowed_mentions"`
}

func (m message) text() string { return fmt.Sprint(m.Embeds) }

// mock keeps the rules of Discord's API documentation for executing a webhook and editing its messages.
type mock struct {
	t  *testing.T
	mu sync.Mutex

	fault    func(http.ResponseWriter, *http.Request) // answers in Discord's place while set
	channels map[string][]*message                    // by the webhook's path; nil for a deleted message
	requests []time.Time
}

func newMock(t *testing.T) *mock { return &mock{t: t, channels: map[string][]*message{}} }

// RoundTrip does without sockets, so that the tests can run on a fake clock.
func (m *mock) RoundTrip(r *http.Request) (*http.Response, error) {
	w := httptest.NewRecorder()
	m.ServeHTTP(w, r)
	return w.Result(), r.Context().Err()
}

func (m *mock) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.mu.Lock()
	m.requests = append(m.requests, time.Now())
	fault := m.fault
	m.mu.Unlock()
	if fault != nil {
		fault(w, r)
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	posted := m.read(r)
	hook, id, isEdit := strings.Cut(r.URL.Path, "/messages/")
	if !isEdit {
		if r.Method != http.MethodPost || r.URL.Query().Get("wait") != "true" {
			m.t.Errorf("%s %s", r.Method, r.URL)
		}
		m.channels[hook] = append(m.channels[hook], &posted)
		fmt.Fprintf(w, `{"id":"%d"}`, len(m.channels[hook]))
		return
	}
	for i, old := range m.channels[hook] {
		if fmt.Sprint(i+1) == id && old != nil && r.Method == http.MethodPatch {
			*old = posted
			fmt.Fprintf(w, `{"id":"%s"}`, id)
			return
		}
	}
	http.Error(w, `{"message":"Unknown Message","code":10008}`, http.StatusNotFound)
}

func (m *mock) read(r *http.Request) (posted message) {
	body, _ := io.ReadAll(r.Body)
	if err := json.Unmarshal(body, &posted); err != nil || len(posted.Embeds) != 1 || r.Header.Get("Content-Type") != "application/json" {
		m.t.Errorf("Discord would refuse %s (%v)", body, err)
		return posted
	}
	if allowed := posted.AllowedMentions; allowed == nil || allowed.Parse == nil || len(allowed.Parse) > 0 {
		m.t.Errorf("mentions are allowed in %s", body)
	}
	total := 0
	within := func(s string, limit int) {
		if total += utf8.RuneCountInString(s); utf8.RuneCountInString(s) > limit || total > 6000 {
			m.t.Errorf("too long for Discord: %s", s)
		}
	}
	e := posted.Embeds[0]
	within(e.Title, 256)
	within(e.Description, 4096)
	for _, f := range e.Fields {
		within(f.Name, 256)
		within(f.Value, 1024)
	}
	return posted
}

func (m *mock) setFault(fault func(http.ResponseWriter, *http.Request)) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.fault = fault
}

// messagesWith returns the messages in a webhook's channel that hold the text.
func (m *mock) messagesWith(hook, text string) (found []string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, posted := range m.channels[hook] {
		if posted != nil && strings.Contains(posted.text(), text) {
			found = append(found, posted.text())
		}
	}
	return found
}

func (m *mock) deleteAll(hook string) {
	m.mu.Lock()
	defer m.mu.Unlock()
	clear(m.channels[hook])
}

func (m *mock) requestTimes() []time.Time {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.requests)
}
