package storage

import (
	"bytes"
	"encoding/binary"
	"math"
	"slices"
	"time"

	"github.com/fxamacker/cbor/v2"
)

// A Record is a value with a compact encoding. Its Fields method passes each field to a Codec, which either reads
// or writes it, so one method serves both ways. It is for values that are stored in great numbers. All others
// are stored as CBOR, which takes several times the space and the time.
//
// New fields may be added at the end of a record, or of an item of a List. A field that was not written reads as zero.
type Record interface{ Fields(*Codec) }

// A Codec reads or writes the fields of one Record.
type Codec struct {
	tx      *Tx
	reading bool
	data    []byte // what is left to read, or what has been written
	textEnd int    // where the last text that was written ends; List must not trim the zeros of a text
}

// Encode returns value as it is stored.
func (tx *Tx) Encode(value any) []byte {
	if r, ok := value.(Record); ok {
		c := Codec{tx: tx, data: tx.buffer[:0]}
		r.Fields(&c)
		tx.buffer = c.data
		return bytes.Clone(c.data)
	}
	data, err := cborEncoding.Marshal(value)
	tx.Fail(err)
	return data
}

// Decode reads what Encode wrote into value, a pointer. A Record that is not zero has its lists and maps reused.
func (tx *Tx) Decode(data []byte, value any) {
	if r, ok := value.(Record); ok {
		r.Fields(&Codec{tx: tx, reading: true, data: data})
	} else if cborDecoding.Unmarshal(data, value) != nil {
		tx.Damaged()
	}
}

// These fail only for invalid options.
var (
	cborEncoding, _ = cbor.EncOptions{Sort: cbor.SortCoreDeterministic, Time: cbor.TimeRFC3339}.EncMode()
	cborDecoding, _ = cbor.DecOptions{MaxArrayElements: math.MaxInt32, MaxMapPairs: math.MaxInt32, UTF8: cbor.UTF8DecodeInvalid}.DecMode()
)

// Reading reports whether c reads fields rather than writes them.
func (c *Codec) Reading() bool { return c.reading }

func (c *Codec) readUint() uint64 {
	if len(c.data) == 0 {
		return 0
	}
	if b := c.data[0]; b < 0x80 {
		c.data = c.data[1:]
		return uint64(b)
	}
	v, n := binary.Uvarint(c.data)
	if n <= 0 {
		c.fail()
		return 0
	}
	c.data = c.data[n:]
	return v
}

func (c *Codec) fail() {
	c.data = nil
	c.tx.Damaged()
}

// maxLength is above that of any list or text in a record.
const maxLength = 1 << 20

// length reads or writes the length of a list, an item or a text.
func (c *Codec) length(n int) int {
	if Uint(c, &n); c.reading && (n < 0 || n > maxLength) {
		c.fail()
		return 0
	}
	return n
}

// take reads n bytes.
func (c *Codec) take(n int) (taken []byte) {
	if n > len(c.data) {
		c.fail()
		return nil
	}
	taken, c.data = c.data[:n], c.data[n:]
	return taken
}

type integer interface {
	~int | ~int8 | ~int32 | ~int64 | ~uint16 | ~uint32 | ~uint64
}

// Uint reads or writes an integer that is not negative.
func Uint[T integer](c *Codec, v *T) {
	if c.reading {
		*v = T(c.readUint())
	} else {
		c.data = binary.AppendUvarint(c.data, uint64(*v))
	}
}

// Int reads or writes an integer.
func Int[T integer](c *Codec, v *T) {
	if c.reading {
		u := c.readUint()
		*v = T(int64(u>>1) ^ -int64(u&1))
	} else {
		c.data = binary.AppendVarint(c.data, int64(*v))
	}
}

// Flags reads or writes up to 64 booleans as one field. More may be added at the end of the call.
func (c *Codec) Flags(flags ...*bool) {
	var bits uint64
	for i, on := range flags {
		if *on {
			bits |= 1 << i
		}
	}
	if Uint(c, &bits); c.reading {
		for i, on := range flags {
			*on = bits&(1<<i) != 0
		}
	}
}

// Number reads or writes a number with three decimals. The lowest bit says whether there are any, so a small whole number takes one byte.
func (c *Codec) Number(v *float64) {
	var stored int64
	if !c.reading {
		milli := int64(math.Round(*v * 1000))
		if stored = milli<<1 | 1; milli%1000 == 0 {
			stored = milli / 1000 << 1
		}
	}
	if Int(c, &stored); c.reading {
		if *v = float64(stored >> 1); stored&1 != 0 {
			*v /= 1000
		}
	}
}

// Time reads or writes a time to the second, with the offset of its zone.
func (c *Codec) Time(t *time.Time) {
	unix := t.Unix()
	_, offset := t.Zone()
	Int(c, &unix)
	if Int(c, &offset); c.reading {
		*t = TimeIn(unix, offset)
	}
}

// TimeIn returns a Unix time in the zone with this offset.
func TimeIn(unix int64, offset int) time.Time {
	if offset == 0 {
		return time.Unix(unix, 0).UTC()
	}
	return time.Unix(unix, 0).In(time.FixedZone("", offset))
}

// Text reads or writes a string.
func (c *Codec) Text(s *string) {
	if n := c.length(len(*s)); c.reading {
		*s = string(c.take(n))
	} else {
		c.data = append(c.data, *s...)
		c.textEnd = len(c.data)
	}
}

// Bytes reads or writes bytes without copying them. What it reads is valid until the transaction ends, and must not be changed.
func (c *Codec) Bytes(b *[]byte) {
	if n := c.length(len(*b)); c.reading {
		*b = c.take(n)
	} else {
		c.data = append(c.data, *b...)
		c.textEnd = len(c.data)
	}
}

// Word reads or writes a short string that many records hold, such as a name.
// The string is stored once, and the record holds its number.
func (c *Codec) Word(s *string) {
	if c.reading {
		*s = c.tx.word(uint32(c.readUint()))
	} else {
		c.data = binary.AppendUvarint(c.data, uint64(c.tx.wordNumber(*s)))
	}
}

// Values reads or writes a list whose items can never gain a field.
func Values[T any](c *Codec, list *[]T, field func(*Codec, *T)) {
	if n := c.length(len(*list)); c.reading {
		*list = slices.Grow((*list)[:0], n)[:n]
	}
	for i := range *list {
		field(c, &(*list)[i])
	}
}

// List reads or writes a list whose items may gain fields. Each item is stored with its length,
// and without the zeros at its end.
func List[T any](c *Codec, list *[]T, fields func(*Codec, *T)) {
	Values(c, list, func(c *Codec, item *T) {
		if c.reading {
			data := c.take(c.length(0))
			rest := c.data
			c.data = data
			fields(c, item)
			c.data = rest
			return
		}
		c.data = append(c.data, 0)
		start := len(c.data)
		fields(c, item)
		for len(c.data) > max(start, c.textEnd) && c.data[len(c.data)-1] == 0 {
			c.data = c.data[:len(c.data)-1]
		}
		var room [binary.MaxVarintLen64]byte
		length := binary.AppendUvarint(room[:0], uint64(len(c.data)-start))
		if c.data[start-1] = length[0]; len(length) > 1 {
			c.data = slices.Insert(c.data, start, length[1:]...)
			c.textEnd += len(length) - 1
		}
	})
}

// counts reads or writes a map from words to numbers that are not negative.
func counts[K ~string](c *Codec, m *map[K]int) {
	n := c.length(len(*m))
	if c.reading {
		if clear(*m); *m == nil && n > 0 {
			*m = make(map[K]int, n)
		}
		for range n {
			var word string
			c.Word(&word)
			(*m)[K(word)] = int(c.readUint())
		}
		return
	}
	keys := make([]K, 0, 32)
	for key := range *m {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	for _, key := range keys {
		word, count := string(key), (*m)[key]
		c.Word(&word)
		Uint(c, &count)
	}
}
