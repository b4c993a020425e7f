package storage

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fairfrag/fairfrag/ranks/model"
)

func openNew(t testing.TB) *DB {
	db, err := Open(filepath.Join(t.TempDir(), "x.db"), ReadWrite)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { db.Close() })
	return db
}

// A growing record has its Later fields only in the version that comes later.
type (
	growing struct {
		later bool
		Items []item
		Later int
	}
	item struct {
		Text  string
		Later float64
	}
)

func (g *growing) Fields(c *Codec) {
	List(c, &g.Items, func(c *Codec, it *item) {
		if c.Text(&it.Text); g.later {
			c.Number(&it.Later)
		}
	})
	if g.later {
		Int(c, &g.Later)
	}
}

func TestRecordsTakeNewFields(t *testing.T) {
	long := strings.Repeat("x", 200) + "\x00"
	err := openNew(t).View(func(tx *Tx) error {
		for _, later := range []bool{false, true} {
			read := growing{later: !later}
			tx.Decode(tx.Encode(&growing{later, []item{{long, 1.5}, {"", 0}, {"b", 2}}, 3}), &read)
			if diff := cmp.Diff([]item{{Text: long}, {}, {Text: "b"}}, read.Items); diff != "" || read.Later != 0 {
				t.Errorf("%+v: %s", read, diff)
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestOurOwnPanicIsABugWithItsStack(t *testing.T) {
	db := openNew(t)
	err := db.Update(func(tx *Tx) error {
		tx.PutLink("alias", "key")
		return errors.New(strings.Repeat("", -1))
	})
	if !errors.Is(err, ErrBug) || errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "storage_test.go") || db.Check() == nil {
		t.Errorf("got %v, and the check gives %v", err, db.Check())
	}
	if key, err := Read(db, func(tx *Tx) string { return tx.Link("alias") }); key != "" || err != nil {
		t.Errorf("after the panic the link is %q, with error %v", key, err)
	}
}

func TestADamagedWordIsFoundInTheReverseIndex(t *testing.T) {
	db := openNew(t)
	var file bytes.Buffer
	if err := errors.Join(db.Update(func(tx *Tx) error { tx.PutResult(&model.Result{Map: "CTF-Face"}, nil); return nil }), db.Backup(&file)); err != nil {
		t.Fatal(err)
	}
	path := filepath.Join(t.TempDir(), "damaged.db")
	if err := os.WriteFile(path, bytes.ReplaceAll(file.Bytes(), []byte(Key32(1)+"CTF-Face"), []byte(Key32(1)+"CTF-Fate")), 0o600); err != nil {
		t.Fatal(err)
	}
	damaged, err := Open(path, ReadOnly)
	if err != nil {
		t.Fatal(err)
	}
	defer damaged.Close()
	var name string
	if err := damaged.EachResult(func(r *model.Result) error { name = r.Map; return nil }); err != nil || name != "CTF-Face" || damaged.Verify() == nil {
		t.Errorf("read %q with error %v, and the check gives %v", name, err, damaged.Verify())
	}
}

// FuzzResultRecord checks that no bytes make the decoder panic, in either format.
func FuzzResultRecord(f *testing.F) {
	db := openNew(f)
	_ = db.View(func(tx *Tx) error {
		f.Add(tx.Encode(&ResultRecord{Players: []model.Entry{{Score: 1.5, Weapons: make([]model.WeaponUse, 2), Victims: []int{1}}}}))
		return nil
	})
	f.Fuzz(func(t *testing.T, data []byte) {
		_, err := Read(db, func(tx *Tx) *model.Result { return tx.decodeResult(nil, data, new(model.Result)) })
		_, oldErr := Read(db, func(tx *Tx) *model.Result { return tx.format1Result(MatchKey{}, data) })
		if err := errors.Join(err, oldErr); errors.Is(err, ErrBug) {
			t.Fatal(err)
		}
	})
}
