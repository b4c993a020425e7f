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
	// largestGuess is the size up to which a file is fetched whole although only its content can tell whether it is a stats log.
	largestGuess = 256 << 10
)

// prefetched is a remote log in memory, as far as it came.
type prefetched struct {
	file    logsource.File
	content []byte
	err     error
}

// readRemoteBacklog reads the logs that the last look has fetched, and starts to fetch the next. The look waits for that at its end.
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

// prefetch fetches the first of files, and stops after one that breaks the connection.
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

// open stands in for the source's, for the first reading.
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
