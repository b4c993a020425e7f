package ranks

import (
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"time"
)

const secondsPerDay = 24 * 60 * 60

// milli is a number in thousandths. Sums of them are exact, so they depend on no order and can be taken back.
type milli int64

func toMilli(v float64) milli { return milli(math.Round(v * 1000)) }

func (m milli) float() float64 { return float64(m) / 1000 }

// per is the mean of m over n.
func (m milli) per(n int) float64 { return float64(m) / float64(1000*max(n, 1)) }

// moment is a time to the second, with the offset of the zone it was given in.
type moment struct {
	unix int64
	zone int32
}

func toMoment(t time.Time) moment {
	_, zone := t.Zone()
	return moment{t.Unix(), int32(zone)}
}

func (m moment) time() time.Time {
	if m.zone == 0 {
		return time.Unix(m.unix, 0).UTC()
	}
	return time.Unix(m.unix, 0).In(time.FixedZone("", int(m.zone)))
}

// An encoder builds one stored value.
type encoder []byte

func (e *encoder) uint(v uint64) { *e = binary.AppendUvarint(*e, v) }

func (e *encoder) int(v int64) { *e = binary.AppendVarint(*e, v) }

func (e *encoder) count(n int) { e.uint(uint64(n)) }

func (e *encoder) text(s string) {
	e.count(len(s))
	*e = append(*e, s...)
}

// milli spends one byte on a small whole number, which most are.
func (e *encoder) milli(m milli) {
	if m%1000 == 0 {
		e.int(int64(m/1000) << 1)
	} else {
		e.int(int64(m)<<1 | 1)
	}
}

func (e *encoder) number(v float64) { e.milli(toMilli(v)) }

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

func checksum(key, body []byte) uint32 {
	return crc32.Update(crc32.Checksum(key, castagnoli), castagnoli, body)
}

// sealed copies the value and adds a checksum over it and its key, because bbolt checks only its two meta pages.
func (e *encoder) sealed(key []byte) []byte {
	value := append(make([]byte, 0, len(*e)+crc32.Size), *e...)
	return binary.BigEndian.AppendUint32(value, checksum(key, *e))
}

var errUnreadable = fmt.Errorf("%w (a record is missing or fails its checksum)", ErrDamaged)

// A decoder reads what an encoder wrote. After a fault it gives zeros, and err says so.
type decoder struct {
	rest []byte
	err  error
}

func unseal(key, value []byte) decoder {
	n := len(value) - crc32.Size
	if n < 0 || checksum(key, value[:n]) != binary.BigEndian.Uint32(value[n:]) {
		return decoder{err: errUnreadable}
	}
	return decoder{rest: value[:n]}
}

func (d *decoder) fail() { d.rest, d.err = nil, errUnreadable }

func (d *decoder) uint() uint64 {
	v, n := binary.Uvarint(d.rest)
	if n <= 0 {
		d.fail()
		return 0
	}
	d.rest = d.rest[n:]
	return v
}

func (d *decoder) int() int64 {
	v := d.uint()
	return int64(v>>1) ^ -int64(v&1)
}

// length reads the length of a list whose items take at least a byte each.
func (d *decoder) length() int {
	n := d.uint()
	if n > uint64(len(d.rest)) {
		d.fail()
		return 0
	}
	return int(n)
}

func (d *decoder) text() string {
	n := d.length()
	s := string(d.rest[:n])
	d.rest = d.rest[n:]
	return s
}

func (d *decoder) milli() milli {
	v := d.int()
	if v&1 == 0 {
		return milli(v>>1) * 1000
	}
	return milli(v >> 1)
}

func (d *decoder) number() float64 { return d.milli().float() }

func key32(n uint32) []byte { return binary.BigEndian.AppendUint32(nil, n) }

func key64(n uint64) []byte { return binary.BigEndian.AppendUint64(nil, n) }

func flag(on bool, bit uint64) uint64 {
	if on {
		return bit
	}
	return 0
}
