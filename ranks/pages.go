package ranks

import (
	"encoding/binary"
	"fmt"
	"io"

	"go.etcd.io/bbolt"
)

// bbolt trusts the lengths in its pages, and so does its Tx.Check. A wrong one would have a write
// free pages that hold results, or allocate gigabytes. These are the sizes and flags of its file version 2.
const (
	pageHeader   = 16 // ID, flags, count of elements, overflow
	pageElement  = 16 // of a branch: offset, key length, child; of a leaf: flags, offset, key length, value length
	bucketHeader = 16 // root page, sequence; with no root page, the bucket's one page follows

	branchPage   = 0x01
	leafPage     = 0x02
	freelistPage = 0x10
	holdsBucket  = 0x01
)

// checkPages checks every page in use. Only a transaction that can write knows which those are.
func checkPages(tx *bbolt.Tx, file io.ReaderAt) error {
	for id := 2; ; id++ {
		page, err := tx.Page(id)
		if page == nil || err != nil {
			releasePages(tx)
			return err
		}
		if page.Type != "free" {
			overflow, err := checkPage(tx, file, id)
			if err != nil {
				return err
			}
			id += overflow
		}
	}
}

// checkPage also says how many further pages this one runs over.
func checkPage(tx *bbolt.Tx, file io.ReaderAt, id int) (overflow int, err error) {
	size := int64(tx.DB().Info().PageSize)
	start, page := int64(id)*size, make([]byte, size)
	if _, err := file.ReadAt(page, start); err != nil {
		return 0, fmt.Errorf("%w (page %d: %w)", ErrDamaged, id, err)
	}
	more := int64(binary.NativeEndian.Uint32(page[12:]))
	fits := start+(1+more)*size <= tx.Size()
	if fits && more > 0 {
		page = make([]byte, (1+more)*size)
		_, err = file.ReadAt(page, start)
	}
	if err == nil && (!fits || !elementsFit(page)) {
		err = fmt.Errorf("%w (page %d)", ErrDamaged, id)
	}
	return int(more), err
}

// elementsFit says whether every key and value of a page lies within it.
func elementsFit(page []byte) bool {
	if len(page) < pageHeader {
		return false
	}
	kind, count := binary.NativeEndian.Uint16(page[8:]), int64(binary.NativeEndian.Uint16(page[10:]))
	if kind != branchPage && kind != leafPage {
		return kind == freelistPage
	}
	size, end := int64(len(page)), pageHeader+count*pageElement
	if end > size {
		return false
	}
	for at := int64(pageHeader); at < end; at += pageElement {
		field := func(n int64) int64 { return int64(binary.NativeEndian.Uint32(page[at+4*n:])) }
		if kind == branchPage {
			if at+field(0)+field(1) > size {
				return false
			}
			continue
		}
		value := at + field(1) + field(2)
		if value+field(3) > size || field(0)&holdsBucket != 0 && !bucketFits(page[value:value+field(3)]) {
			return false
		}
	}
	return true
}

func bucketFits(bucket []byte) bool {
	return len(bucket) >= bucketHeader && (binary.NativeEndian.Uint64(bucket) != 0 || elementsFit(bucket[bucketHeader:]))
}
