package ranks

import (
	"bufio"
	"cmp"
	"encoding/json"
	"fmt"
	"io"
	"maps"
	"slices"

	"github.com/fairfrag/fairfrag/ranks/internal/storage"
)

// An exportLine is one line of an export. Exactly one field is set.
type exportLine struct {
	Format     int           `json:"fairfrag,omitempty"` // the first line
	Rules      *Rules        `json:"rules,omitempty"`
	Merge      *exportMerge  `json:"merge,omitempty"`
	Hide       PlayerID      `json:"hide,omitempty"`
	VoidPlayer PlayerID      `json:"void_player,omitempty"`
	VoidMatch  *MatchID      `json:"void_match,omitempty"`
	Rate       *exportRating `json:"rate,omitempty"`
	Link       *exportLink   `json:"link,omitempty"`
	Match      *Result       `json:"match,omitempty"`
	End        bool          `json:"end,omitempty"` // the last line; a file without it was cut short
}

type exportMerge struct {
	From PlayerID `json:"from"`
	Into PlayerID `json:"into"`
}

type exportRating struct {
	Player PlayerID `json:"player"`
	Rating float64  `json:"rating"`
}

type exportLink struct {
	Alias string `json:"alias"`
	Key   string `json:"key"`
}

// Backup writes a copy of the file as it was at one moment, while the store stays in use.
func (s *Reader) Backup(w io.Writer) error { return s.db.Backup(w) }

// Export writes the results and the admin's decisions as JSON Lines, keys and aliases included.
// From a damaged file it writes whatever can still be read, and then returns ErrDamaged.
func (s *Reader) Export(w io.Writer) error { return export(s.db, w) }

func export(db *storage.DB, w io.Writer) error {
	buffered := bufio.NewWriterSize(w, 64<<10) // Flush returns the first error of any write.
	out := json.NewEncoder(buffered)
	out.SetEscapeHTML(false)

	// Decisions come before matches, so that an import that stops half way reveals no hidden player.
	lines := []exportLine{{Format: storage.Format}}
	var damage error
	for _, part := range []func(*storage.Tx) []exportLine{rulesLines, decisionLines, linkLines} {
		more, err := storage.Read(db, part) // Each has its own transaction, so that damage to one spares the others.
		lines, damage = append(lines, more...), cmp.Or(damage, err)
	}
	for _, line := range lines {
		_ = out.Encode(line)
	}
	damage = cmp.Or(damage, db.EachResult(func(r *Result) error { return out.Encode(exportLine{Match: r}) }))
	if err := cmp.Or(out.Encode(exportLine{End: true}), buffered.Flush()); err != nil {
		return fmt.Errorf("writing the export: %w", err)
	}
	return damage
}

func rulesLines(tx *storage.Tx) []exportLine {
	if settings, stored := tx.Settings(); stored {
		return []exportLine{{Rules: &settings.Rules}}
	}
	return nil
}

func decisionLines(tx *storage.Tx) (lines []exportLine) {
	d := tx.Decisions()
	for _, id := range slices.Sorted(maps.Keys(d.Hidden)) {
		lines = append(lines, exportLine{Hide: id})
	}
	for _, id := range slices.Sorted(maps.Keys(d.MergedInto)) {
		lines = append(lines, exportLine{Merge: &exportMerge{id, d.MergedInto[id]}})
	}
	for _, id := range slices.Sorted(maps.Keys(d.VoidPlayers)) {
		lines = append(lines, exportLine{VoidPlayer: id})
	}
	for _, id := range slices.Sorted(maps.Keys(d.Ratings)) {
		lines = append(lines, exportLine{Rate: &exportRating{id, d.Ratings[id]}})
	}
	for _, id := range slices.Sorted(maps.Keys(d.VoidMatches)) {
		lines = append(lines, exportLine{VoidMatch: &id})
	}
	return lines
}

func linkLines(tx *storage.Tx) (lines []exportLine) {
	for alias, key := range tx.Links() {
		lines = append(lines, exportLine{Link: &exportLink{alias, key}})
	}
	return lines
}
