package rating

import (
	"encoding/binary"
	"math"
	"time"
)

// Player is what has been learnt of one person. It is small, comparable and safe to copy.
type Player struct{ s struct{ Sum, Weight float32 } }

// Model is what has been learnt of the community and its game types. Do not copy one that has been updated.
type Model struct{ matches uint64 }

// Estimate rates p for a match of gameType that starts at now.
func (m *Model) Estimate(p Player, _ string, _ time.Time) Estimate {
	n := float64(p.s.Weight) + 1
	return Estimate{Typical * max(0.05, (0.85+float64(p.s.Sum))/n), 0.35 * Typical / math.Sqrt(n)}
}

// Chance is the probability that red beats blue, with a draw as half a win.
// A bot takes part as an Estimate of its listed skill with no uncertainty.
func (m *Model) Chance(_ string, red, blue []Estimate) float64 {
	lead := 0.0
	for _, e := range red {
		lead += e.Value
	}
	for _, e := range blue {
		lead -= e.Value
	}
	return 1 / (1 + math.Exp(-2*lead/Typical/math.Sqrt(max(1, float64(len(red)+len(blue))/2))))
}

// Update learns from one match. Matches must come in order of Start.
func (m *Model) Update(match Match) {
	var score, expected float64
	for _, e := range match.Entries {
		score += math.Abs(e.Score)
		expected += e.Seconds * m.Estimate(*e.Player, match.GameType, match.Start).Value / Typical
	}
	if len(match.Entries) < 2 || score == 0 || match.Seconds <= 0 {
		return
	}
	m.matches++
	for _, e := range match.Entries {
		e.Player.s.Sum += float32(e.Score * expected / score / match.Seconds)
		e.Player.s.Weight += float32(e.Seconds / match.Seconds)
	}
}

// AppendBinary implements encoding.BinaryAppender.
func (p *Player) AppendBinary(b []byte) ([]byte, error) {
	return binary.Append(b, binary.LittleEndian, &p.s)
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (p *Player) UnmarshalBinary(b []byte) error {
	_, err := binary.Decode(b, binary.LittleEndian, &p.s)
	return err
}

// AppendBinary implements encoding.BinaryAppender.
func (m *Model) AppendBinary(b []byte) ([]byte, error) {
	return binary.Append(b, binary.LittleEndian, &m.matches)
}

// UnmarshalBinary implements encoding.BinaryUnmarshaler.
func (m *Model) UnmarshalBinary(b []byte) error {
	_, err := binary.Decode(b, binary.LittleEndian, &m.matches)
	return err
}
