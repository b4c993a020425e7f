package rating

import (
	"encoding/binary"
	"errors"
	"maps"
	"slices"
)

var errDamaged = errors.New("rating: saved state is damaged or of another version")

// AppendBinary implements encoding.BinaryAppender.
func (p *Player) AppendBinary(b []byte) ([]byte, error) {
	return binary.Append(b, binary.LittleEndian, &p.record)
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (p *Player) UnmarshalBinary(b []byte) error {
	if n, err := binary.Decode(b, binary.LittleEndian, &p.record); err != nil || n != len(b) {
		return errDamaged
	}
	return nil
}

// savedType is followed by the game type's name.
type savedType struct {
	Type      gameType
	NameBytes uint32
}

// AppendBinary implements encoding.BinaryAppender. Equal models give equal bytes.
func (m *Model) AppendBinary(b []byte) ([]byte, error) {
	b, err := binary.Append(b, binary.LittleEndian, &m.all)
	if err != nil {
		return nil, err
	}
	for _, name := range slices.Sorted(maps.Keys(m.types)) {
		if b, err = binary.Append(b, binary.LittleEndian, &savedType{*m.types[name], uint32(len(name))}); err != nil {
			return nil, err
		}
		b = append(b, name...)
	}
	return b, nil
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler. On an error m is unchanged.
func (m *Model) UnmarshalBinary(b []byte) error {
	var read Model
	n, err := binary.Decode(b, binary.LittleEndian, &read.all)
	if err != nil {
		return errDamaged
	}
	for b = b[n:]; len(b) > 0; {
		var saved savedType
		if n, err = binary.Decode(b, binary.LittleEndian, &saved); err != nil || uint64(saved.NameBytes) > uint64(len(b)-n) {
			return errDamaged
		}
		end := n + int(saved.NameBytes)
		*read.addGameType(string(b[n:end])) = saved.Type
		b = b[end:]
	}
	*m = read
	return nil
}
