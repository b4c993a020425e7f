package ranks

import (
	"bufio"
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/fairfrag/fairfrag/ranks/internal/identity"
	"github.com/fairfrag/fairfrag/ranks/internal/storage"
	"github.com/fairfrag/fairfrag/ranks/model"
)

// MaxExportLine is the most bytes that a line of an export may have. The largest valid result takes fewer.
const MaxExportLine = 16 << 20

// importBatch is how many bytes are read between commits.
const importBatch = 16 << 20

// Import adds what Export wrote to what is stored. At a bad line it stops and names it;
// the lines before it are stored, and importing again is safe. Rules are taken only if the store has none.
// It ends with Sync.
func (s *Store) Import(r io.Reader) (Added, error) {
	added, err := s.readExport(r)
	return added, cmp.Or(err, s.Sync())
}

func (s *Store) readExport(r io.Reader) (Added, error) {
	im := importer{store: s}
	// PowerShell saves redirected output as UTF-16.
	lines := bufio.NewScanner(transform.NewReader(r, unicode.BOMOverride(transform.Nop)))
	lines.Buffer(nil, MaxExportLine)
	var lineErr error
	number := 0
	for lineErr == nil && lines.Scan() {
		number++
		if lineErr = im.read(bytes.TrimSpace(lines.Bytes())); im.bytes >= importBatch {
			if err := im.flush(); err != nil {
				return im.added, err
			}
		}
	}
	switch err := lines.Err(); {
	case lineErr != nil:
	case errors.Is(err, bufio.ErrTooLong):
		number, lineErr = number+1, fmt.Errorf("longer than the limit of %d bytes, so this is no export", MaxExportLine)
	case err != nil:
		number, lineErr = number+1, err
	case im.format == 0:
		number, lineErr = 1, errNoExport
	case !im.ended:
		lineErr = errors.New(`the export is cut short here, before its {"end":true}; export it again`)
	}
	if err := im.flush(); err != nil || lineErr == nil {
		return im.added, err
	}
	return im.added, fmt.Errorf("line %d: %w", number, lineErr)
}

var errNoExport = fmt.Errorf(`not an export: the first line of one is {"fairfrag":%d}`, storage.Format)

type importer struct {
	store  *Store
	format int // of the export that is being read, or zero before its first line
	ended  bool
	added  Added

	// What has been read since the last commit.
	bytes     int
	results   []Result
	decisions []exportLine
}

func (im *importer) read(text []byte) error {
	if len(text) == 0 {
		return nil
	}
	line, err := parseLine(text)
	switch {
	case line.Format > storage.Format:
		return fmt.Errorf("%w (format %d, and this one reads up to %d); import it with that version", ErrNewer, line.Format, storage.Format)
	case im.format == 0 && line.Format <= 0:
		return errNoExport
	case err != nil:
		return fmt.Errorf("%w; correct or remove the line and import again", err)
	case line.Match != nil:
		if im.format == 1 {
			storage.UpgradeFormat1(line.Match)
		}
		im.results = append(im.results, *line.Match)
	case line.Format != 0:
		im.format = line.Format
	case !line.End:
		im.decisions = append(im.decisions, line)
	}
	im.ended = line.End
	im.bytes += len(text)
	return nil
}

func parseLine(text []byte) (line exportLine, err error) {
	if !utf8.Valid(text) { // the decoder would silently replace the bad bytes in names
		return line, errors.New("not UTF-8, which is how an export must be saved")
	}
	in := json.NewDecoder(bytes.NewReader(text))
	in.DisallowUnknownFields()
	if err := in.Decode(&line); err != nil {
		return line, err
	}
	kinds := 0
	for _, set := range []bool{
		line.Format != 0, line.Rules != nil, line.Merge != nil, line.Hide != 0, line.VoidPlayer != 0,
		line.VoidMatch != nil, line.Rate != nil, line.Link != nil, line.Match != nil, line.End,
	} {
		if set {
			kinds++
		}
	}
	switch {
	case kinds != 1 || in.InputOffset() != int64(len(text)):
		err = errors.New("a line holds exactly one match, decision, link or set of rules")
	case line.Match != nil && line.Match.ID == 0 && !bytes.Contains(text, []byte(`"id"`)):
		err = errors.New("the match has no id")
	case line.Match != nil:
		err = line.Match.Validate()
	case line.Link != nil:
		err = model.ValidateLink(line.Link.Alias, line.Link.Key)
	case line.Merge != nil && (line.Merge.From == 0 || line.Merge.Into == 0):
		err = errors.New(`a merge needs both "from" and "into"`)
	case line.Rules != nil:
		err = line.Rules.Validate()
	case line.Rate != nil:
		err = model.ValidateRating(line.Rate.Rating)
	}
	return line, err
}

func (im *importer) flush() error {
	if err := im.storeDecisions(); err != nil {
		return err
	}
	added, err := im.store.Add(im.results...)
	im.added = Added{im.added.New + added.New, im.added.Replaced + added.Replaced, im.added.Duplicate + added.Duplicate, im.added.Voided + added.Voided}
	im.bytes, im.results, im.decisions = 0, im.results[:0], im.decisions[:0]
	return err
}

func (im *importer) storeDecisions() error {
	if len(im.decisions) == 0 {
		return nil
	}
	var adopted *storage.Settings
	err := im.store.decide(func(tx *storage.Tx, d *identity.Decisions) error {
		settings, hasRules := tx.Settings()
		for _, line := range im.decisions {
			switch {
			case line.Merge != nil:
				d.Merge(line.Merge.From, line.Merge.Into)
			case line.Hide != 0:
				d.Hidden[line.Hide] = true
			case line.VoidPlayer != 0:
				d.VoidPlayers[line.VoidPlayer] = true
			case line.VoidMatch != nil:
				d.VoidMatches[*line.VoidMatch] = true
			case line.Rate != nil:
				d.Ratings[line.Rate.Player] = line.Rate.Rating
			case line.Link != nil:
				tx.PutLink(line.Link.Alias, line.Link.Key)
			case !hasRules:
				settings.Rules, adopted = *line.Rules, &settings
				tx.PutSettings(settings)
			}
		}
		return nil
	})
	if err != nil {
		return err
	}
	if adopted != nil {
		im.store.settings.Store(adopted)
	}
	return im.store.Sync() // A rebuild is cheapest now, before the export's matches are stored.
}
