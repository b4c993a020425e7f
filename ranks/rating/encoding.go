package rating

import (
	"encoding/binary"
	"errors"
	"maps"
	"math"
	"slices"
)

var errDamaged = errors.New("rating: saved state is damaged or of another version")

var le = binary.LittleEndian

// Players are saved with every result, so they are encoded without reflection.

func (r *record) floats() [14]*float32 {
	a, b, c := &r.Types[0].Average, &r.Types[1].Average, &r.Types[2].Average
	return [...]*float32{
		&r.Career.Mean, &r.Career.Weight, &r.Recent.Mean, &r.Recent.Weight, &r.Today.Mean, &r.Today.Weight,
		&a.Mean, &a.Weight, &b.Mean, &b.Weight, &c.Mean, &c.Weight, &r.WinBonus, &r.Thrown,
	}
}

// PlayerSize is the length in bytes of an encoded Player.
const PlayerSize = 14*4 + 3*4 + 8

// AppendBinary implements encoding.BinaryAppender. It never fails.
func (p *Player) AppendBinary(b []byte) ([]byte, error) {
	for _, f := range p.record.floats() {
		b = le.AppendUint32(b, math.Float32bits(*f))
	}
	for _, t := range p.record.Types {
		b = le.AppendUint32(b, t.Type)
	}
	return le.AppendUint64(b, uint64(p.record.Last)), nil
}

// MarshalBinary implements encoding.BinaryMarshaler.
func (p *Player) MarshalBinary() ([]byte, error) { return p.AppendBinary(make([]byte, 0, PlayerSize)) }

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (p *Player) UnmarshalBinary(b []byte) error {
	if len(b) != PlayerSize {
		return errDamaged
	}
	for _, f := range p.record.floats() {
		*f, b = math.Float32frombits(le.Uint32(b)), b[4:]
	}
	for i := range p.record.Types {
		p.record.Types[i].Type, b = le.Uint32(b), b[4:]
	}
	p.record.Last = int64(le.Uint64(b))
	return nil
}

// AppendBinary implements encoding.BinaryAppender. Equal models give equal bytes.
func (m *Model) AppendBinary(b []byte) ([]byte, error) {
	b, err := appendNamed(le.AppendUint32(b, uint32(len(m.types))), "", &m.all)
	for _, name := range slices.Sorted(maps.Keys(m.types)) {
		if err == nil {
			b, err = appendNamed(b, name, m.types[name])
		}
	}
	for i := range m.servers {
		if err == nil {
			b, err = appendNamed(b, m.servers[i].name, &m.servers[i].levels)
		}
	}
	return b, err
}

// MarshalBinary implements encoding.BinaryMarshaler.
func (m *Model) MarshalBinary() ([]byte, error) { return m.AppendBinary(nil) }

// UnmarshalBinary implements encoding.BinaryUnmarshaler. On an error m is unchanged.
func (m *Model) UnmarshalBinary(b []byte) error {
	if len(b) < 4 {
		return errDamaged
	}
	var read Model
	types := le.Uint32(b)
	_, b, err := cutNamed(b[4:], &read.all)
	for ; types > 0 && err == nil; types-- {
		var name string
		var t gameType
		name, b, err = cutNamed(b, &t)
		*read.addGameType(name) = t
	}
	for len(b) > 0 && err == nil {
		var s serverBots
		s.name, b, err = cutNamed(b, &s.levels)
		read.servers = append(read.servers, s)
	}
	if err == nil {
		*m = read
	}
	return err
}

type fixedSize interface {
	community | gameType | botLevels
}

func appendNamed[T fixedSize](b []byte, name string, value *T) ([]byte, error) {
	return binary.Append(append(le.AppendUint32(b, uint32(len(name))), name...), le, value)
}

func cutNamed[T fixedSize](b []byte, value *T) (name string, rest []byte, err error) {
	if len(b) < 4 || uint64(le.Uint32(b)) > uint64(len(b)-4) {
		return "", nil, errDamaged
	}
	end := 4 + int(le.Uint32(b))
	n, err := binary.Decode(b[end:], le, value)
	if err != nil {
		return "", nil, errDamaged
	}
	return string(b[4:end]), b[end+n:], nil
}
