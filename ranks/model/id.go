package model

import (
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"strconv"
)

// IDs are written as text because JavaScript rounds numbers of 64 bits.
func formatID(id uint64) string { return hex.EncodeToString(binary.BigEndian.AppendUint64(nil, id)) }

func parseID(s string) (uint64, error) {
	id, err := strconv.ParseUint(s, 16, 64)
	if err != nil || len(s) != 16 {
		return 0, fmt.Errorf("%.40q is not an ID of 16 hexadecimal digits", s)
	}
	return id, nil
}

// ParsePlayerID parses the text that PlayerID.String returns.
func ParsePlayerID(s string) (PlayerID, error) {
	id, err := parseID(s)
	return PlayerID(id), err
}

// ParseMatchID parses the text that MatchID.String returns.
func ParseMatchID(s string) (MatchID, error) {
	id, err := parseID(s)
	return MatchID(id), err
}

func (id PlayerID) String() string { return formatID(uint64(id)) }

func (id MatchID) String() string { return formatID(uint64(id)) }

// MarshalText implements encoding.TextMarshaler.
func (id PlayerID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// MarshalText implements encoding.TextMarshaler.
func (id MatchID) MarshalText() ([]byte, error) { return []byte(id.String()), nil }

// UnmarshalText implements encoding.TextUnmarshaler.
func (id *PlayerID) UnmarshalText(text []byte) (err error) {
	*id, err = ParsePlayerID(string(text))
	return err
}

// UnmarshalText implements encoding.TextUnmarshaler.
func (id *MatchID) UnmarshalText(text []byte) (err error) {
	*id, err = ParseMatchID(string(text))
	return err
}
