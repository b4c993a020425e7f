package discord

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/cenkalti/backoff/v5"
)

const (
	requestTimeout = 10 * time.Second
	// stopGrace lets a request under way get its answer when fairfrag stops, so that it is not sent again.
	stopGrace        = 2 * time.Second
	maxResponseBytes = 1 << 20
	// unknownMessage is Discord's code for a message that has been deleted.
	unknownMessage = 10008
)

// These errors are not fixed by a retry. All others are taken to be temporary.
var (
	errWebhookRejected = errors.New("the webhook is unknown to Discord, or may not post")
	errMessageRejected = errors.New("the message was refused")
	errMessageGone     = errors.New("the message has been deleted")
)

// errRateLimited is normal, so it is not logged.
var errRateLimited = errors.New("rate limited")

// webhook sends to one address, one request at a time, and knows when it may send the next.
type webhook struct {
	address   string
	client    http.Client
	retry     *backoff.ExponentialBackOff
	notBefore time.Time
	refused   bool // Discord bans clients that keep calling a deleted webhook
	failing   bool
}

func newWebhook(address string, transport http.RoundTripper) *webhook {
	w := &webhook{address: address, retry: backoff.NewExponentialBackOff()}
	w.retry.InitialInterval, w.retry.MaxInterval = time.Second, 20*time.Second
	// A redirect would turn the post into a GET, which succeeds and posts nothing.
	noRedirects := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	w.client = http.Client{Transport: transport, Timeout: requestTimeout, CheckRedirect: noRedirects}
	return w
}

func (w *webhook) ready(now time.Time) bool { return !w.refused && !now.Before(w.notBefore) }

// message is the body of a request.
type message struct {
	Embeds          []embed `json:"embeds"`
	AllowedMentions struct {
		Parse [0]string `json:"parse"` // an empty list allows none
	} `json:"allowed_mentions"`
}

// apiResponse holds the fields that we need of a message, an error or a rate limit response.
type apiResponse struct {
	ID         string  `json:"id"`
	Code       int     `json:"code"`
	RetryAfter float64 `json:"retry_after"`
}

// send posts e or, given a message's ID, edits that message. It returns the ID. Its errors never hold the address.
func (w *webhook) send(ctx context.Context, id string, e embed) (string, error) {
	request, cancel := context.WithCancel(context.WithoutCancel(ctx))
	defer cancel()
	defer context.AfterFunc(ctx, func() { time.AfterFunc(stopGrace, cancel) })()

	got, wait, err := w.do(request, id, e)
	if failed, ok := errors.AsType[*url.Error](err); ok {
		err = failed.Err
	}
	switch {
	case err == nil:
		w.retry.Reset()
	case errors.Is(err, errWebhookRejected):
		w.refused = true
	case wait == 0:
		wait = w.retry.NextBackOff()
	}
	w.notBefore = time.Now().Add(wait)
	return got.ID, err
}

// do makes one request, and returns how long Discord asks us to wait before the next.
func (w *webhook) do(ctx context.Context, id string, e embed) (got apiResponse, wait time.Duration, err error) {
	request, err := w.newRequest(ctx, id, e)
	if err != nil {
		return got, 0, err
	}
	response, err := w.client.Do(request)
	if err != nil {
		return got, 0, err
	}
	defer response.Body.Close()
	// The status alone decides success, so a body that is not JSON, such as a proxy's error page, is no error.
	_ = json.NewDecoder(io.LimitReader(response.Body, maxResponseBytes)).Decode(&got)

	seconds := func(header string) float64 {
		value, _ := strconv.ParseFloat(response.Header.Get(header), 64)
		return value
	}
	asked := max(got.RetryAfter, seconds("Retry-After"))
	if response.Header.Get("X-RateLimit-Remaining") == "0" {
		asked = max(asked, seconds("X-RateLimit-Reset-After"))
	}
	return got, time.Duration(min(asked, 24*60*60) * float64(time.Second)), statusError(response.StatusCode, got.Code)
}

func (w *webhook) newRequest(ctx context.Context, id string, e embed) (*http.Request, error) {
	address, err := url.Parse(w.address)
	if err != nil {
		return nil, errWebhookRejected
	}
	method := http.MethodPatch
	if id == "" {
		// Without wait, Discord reports success also for a message that it has not saved.
		query := address.Query()
		query.Set("wait", "true")
		method, address.RawQuery = http.MethodPost, query.Encode()
	} else {
		address = address.JoinPath("messages", id)
	}
	body, err := json.Marshal(message{Embeds: []embed{e}})
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, method, address.String(), bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "DiscordBot (https://github.com/fairfrag/fairfrag, 1)")
	return request, nil
}

func statusError(status, code int) error {
	switch {
	case status < http.StatusMultipleChoices:
		return nil
	case status == http.StatusTooManyRequests:
		return errRateLimited
	case status >= http.StatusInternalServerError || status == http.StatusRequestTimeout:
		return fmt.Errorf("status %d", status)
	case code == unknownMessage:
		return errMessageGone
	case status == http.StatusBadRequest || status == http.StatusRequestEntityTooLarge:
		return fmt.Errorf("%w (status %d, code %d)", errMessageRejected, status, code)
	default:
		return fmt.Errorf("%w (status %d)", errWebhookRejected, status)
	}
}
