package statslog

import (
	"bytes"
	"cmp"
	"errors"
	"io"
	"time"

	"github.com/fairfrag/fairfrag/ut2k4/logsource"
)

// Limits on the old logs that are fetched while those before them are parsed and stored.
const (
	prefetchFiles = 200
	prefetchBytes = 16 << 20
	// maxBlindFetch is the largest file that is fetched whole although its name does not show that it is a stats log.
	// A larger one is parsed as it arrives, so that the transfer can stop early.
	maxBlindFetch = 256 << 10
)

// prefetched is a remote log in memory. If err is set, it is only the part that arrived.
type prefetched struct {
	file    logsource.File
	content []byte
	err     error
}

// readRemoteBacklog parses the logs that the last poll has fetched, while the next ones are fetched in the background.
// pollOnce waits for those before it returns.
func (f *Follower) readRemoteBacklog(now time.Time) (err error) {
	batch := f.fetched
	f.fetched = nil
	if len(batch) == 0 || !errors.Is(batch[len(batch)-1].err, logsource.ErrConnection) {
		f.fetching.Go(func() {
			f.fetched = prefetch(f.Source, f.folder.backlog)
			f.folder.dropBacklog(len(f.fetched))
		})
	}
	for _, log := range batch {
		err = f.visit(f.folder.watch(log.file, now), log.open, now) // only the last can fail
	}
	return err
}

// prefetch fetches a batch from the start of files. It stops after a file that breaks the connection.
func prefetch(source logsource.Source, files []logsource.File) (batch []prefetched) {
	for held := 0; len(batch) < min(len(files), prefetchFiles) && held < prefetchBytes; {
		next := fetch(source, files[len(batch)])
		if batch, held = append(batch, next), held+len(next.content); errors.Is(next.err, logsource.ErrConnection) {
			break
		}
	}
	return batch
}

func fetch(source logsource.Source, file logsource.File) prefetched {
	if file.Size > MaxSize {
		return prefetched{file: file, err: errTooLarge}
	}
	transfer, err := source.Open(file, 0)
	if err != nil {
		return prefetched{file: file, err: err}
	}
	defer transfer.Close()
	content := bytes.NewBuffer(make([]byte, 0, file.Size+bytes.MinRead))
	_, err = content.ReadFrom(io.LimitReader(transfer, MaxSize+1))
	return prefetched{file, content.Bytes(), err}
}

// open takes the place of the Source's Open for the first reading.
func (p prefetched) open(logsource.File, int64) (io.ReadCloser, error) {
	return io.NopCloser(&p), nil
}

// Read gives the content, and then the error that ended the transfer.
func (p *prefetched) Read(b []byte) (int, error) {
	n := copy(b, p.content)
	if p.content = p.content[n:]; len(p.content) > 0 {
		return n, nil
	}
	return n, cmp.Or(p.err, io.EOF)
}
