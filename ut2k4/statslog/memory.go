package statslog

import (
	"bytes"
	"encoding/binary"
	"math"
)

// Memory keeps which logs of one folder a Follower has read; a ranks.Bucket is one. It belongs in the same file
// as the results, so that it is lost and restored with them. A log is read again when the file, the Revision or its Rules change.
type Memory interface {
	Each(visit func(key string, value []byte) error) error
	// Write stores all of the changes or none. A nil value deletes its key.
	Write(changes map[string][]byte) error
}

const stampBytes = 16

// appendRecord adds what Memory holds for a log that is read now: its stamp, and all else that its result depends on.
func (f *Follower) appendRecord(record []byte, name string, s stamp) []byte {
	rules := f.Rules(f.source().Path(name))
	for _, field := range [...]uint64{uint64(s.size), uint64(s.modified), Revision, math.Float64bits(rules.MinPlaySeconds), math.Float64bits(rules.MinMatchSeconds)} {
		record = binary.BigEndian.AppendUint64(record, field)
	}
	return record
}

// recall takes the logs in Memory as known. One whose record is out of date gets a stamp that no file has.
func (f *Follower) recall() {
	if f.Memory == nil {
		return
	}
	var current []byte
	err := f.Memory.Each(func(name string, record []byte) error {
		known := knownLog{stamp: noStamp, state: finished}
		if len(record) >= stampBytes {
			s := stamp{int64(binary.BigEndian.Uint64(record)), int64(binary.BigEndian.Uint64(record[8:]))}
			if current = f.appendRecord(current[:0], name, s); bytes.Equal(record, current) {
				known.stamp = s
			}
		}
		f.folder.known[name] = known
		return nil
	})
	if err != nil {
		f.Log.Warn().Err(err).Msg("cannot tell which logs have been read, so they are read again")
	}
}

// remember brings Memory up to date with the logs that have been finished or have gone.
func (f *Follower) remember() error {
	if f.Memory != nil && len(f.folder.unsaved) > 0 {
		changes := make(map[string][]byte, len(f.folder.unsaved))
		for _, name := range f.folder.unsaved {
			if changes[name] = nil; f.folder.known[name].state == finished {
				changes[name] = f.appendRecord(nil, name, f.folder.known[name].stamp)
			}
		}
		if err := f.Memory.Write(changes); err != nil {
			return err
		}
	}
	f.folder.unsaved = nil
	return nil
}
