package statslog

import (
	"bytes"
	"encoding/binary"
	"math"
)

// Memory records which logs of one folder a Follower has read. A ranks.Bucket implements it. Keep it in the same file
// as the results, so that both are lost and restored together. A log is read again when its file, its Rules or the Revision change.
type Memory interface {
	Each(visit func(key string, value []byte) error) error
	// Write stores all of the changes or none. A nil value deletes its key.
	Write(changes map[string][]byte) error
}

const versionBytes = 16

// appendRecord appends Memory's value for a log: the file's version, and everything else that its result depends on.
func (f *Follower) appendRecord(record []byte, name string, s fileVersion) []byte {
	rules := f.Rules(f.source().Path(name))
	for _, field := range [...]uint64{uint64(s.size), uint64(s.modified), Revision, math.Float64bits(rules.MinPlaySeconds), math.Float64bits(rules.MinMatchSeconds)} {
		record = binary.BigEndian.AppendUint64(record, field)
	}
	return record
}

// loadMemory marks the logs in Memory as finished. One whose record is out of date gets noVersion, so that it is read again.
func (f *Follower) loadMemory() {
	if f.Memory == nil {
		return
	}
	var current []byte
	err := f.Memory.Each(func(name string, record []byte) error {
		known := knownLog{version: noVersion, state: finished}
		if len(record) >= versionBytes {
			s := fileVersion{int64(binary.BigEndian.Uint64(record)), int64(binary.BigEndian.Uint64(record[8:]))}
			if current = f.appendRecord(current[:0], name, s); bytes.Equal(record, current) {
				known.version = s
			}
		}
		f.folder.known[name] = known
		return nil
	})
	if err != nil {
		f.Log.Warn().Err(err).Msg("cannot tell which logs have been read, so they are read again")
	}
}

// saveMemory brings Memory up to date with the logs that have been finished or have gone.
func (f *Follower) saveMemory() error {
	if f.Memory != nil && len(f.folder.unsaved) > 0 {
		changes := make(map[string][]byte, len(f.folder.unsaved))
		for _, name := range f.folder.unsaved {
			if changes[name] = nil; f.folder.known[name].state == finished {
				changes[name] = f.appendRecord(nil, name, f.folder.known[name].version)
			}
		}
		if err := f.Memory.Write(changes); err != nil {
			return err
		}
	}
	f.folder.unsaved = nil
	return nil
}
