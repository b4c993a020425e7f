package ranks

import (
	"encoding/binary"

	"go.etcd.io/bbolt"
)

// A persona is one combination of key, alias and name. Each is stored once and results hold its number,
// which makes them a fifth of the size and lets a replay find a player without hashing.
type persona struct{ key, alias, name string }

func readPersona(personas *bbolt.Bucket, number uint32) (persona, error) {
	key := key32(number)
	d := unseal(key, personas.Get(key))
	p := persona{d.text(), d.text(), d.text()}
	return p, d.err
}

// personaNumbers finds the number of an encoded persona. Only writers need it.
type personaNumbers map[string]uint32

func loadPersonaNumbers(personas *bbolt.Bucket) (personaNumbers, error) {
	numbers := personaNumbers{}
	err := personas.ForEach(func(key, value []byte) error {
		d := unseal(key, value)
		if d.err != nil || int(binary.BigEndian.Uint32(key)) != len(numbers) {
			return errUnreadable
		}
		numbers[string(d.rest)] = uint32(len(numbers))
		return nil
	})
	if err == nil && uint64(len(numbers)) != personas.Sequence() {
		err = errUnreadable
	}
	return numbers, err
}

// of appends the number of each entry's persona to into, and stores those that are new.
func (numbers personaNumbers) of(entries []Entry, personas *bbolt.Bucket, into []uint32) ([]uint32, error) {
	e := make(encoder, 0, 128)
	for i := range entries {
		e = e[:0]
		e.text(entries[i].Key)
		e.text(entries[i].Alias)
		e.text(entries[i].Name)
		number, known := numbers[string(e)]
		if !known {
			number = uint32(len(numbers))
			numbers[string(e)] = number
			key := key32(number)
			if err := personas.Put(key, e.sealed(key)); err != nil {
				return nil, err
			}
		}
		into = append(into, number)
	}
	return into, nil
}
