package storage

import (
	"cmp"
	"encoding/binary"
	"sync/atomic"
)

// A word is a string that is stored once and referred to by number; see Codec.Word.
// Words are numbered from 1, and never change once they are committed. The empty string is 0.
const (
	wordsBucket   = "words"        // number to text
	numbersBucket = "word-numbers" // text to number
)

// A wordCache holds the committed words that have been read, by number. Decoding a result reads hundreds,
// so the cache uses no lock.
type wordCache struct {
	words atomic.Pointer[[]atomic.Pointer[string]]
}

func (w *wordCache) get(number uint32) string {
	if words := w.words.Load(); words != nil && int(number) < len(*words) {
		if text := (*words)[number].Load(); text != nil {
			return *text
		}
	}
	return ""
}

// set may lose words when it races with another, and those are then read again.
func (w *wordCache) set(number uint32, text string) {
	words := cmp.Or(w.words.Load(), new([]atomic.Pointer[string]))
	if int(number) >= len(*words) {
		grown := make([]atomic.Pointer[string], 2*int(number))
		for i := range *words {
			grown[i].Store((*words)[i].Load())
		}
		words = &grown
		w.words.Store(words)
	}
	(*words)[number].Store(&text)
}

// newWords are those that a transaction has added.
type newWords struct {
	first uint32
	texts []string
}

func (tx *Tx) word(number uint32) string {
	if number == 0 {
		return ""
	}
	if added := tx.newWords; added.first != 0 && number >= added.first {
		return added.texts[number-added.first]
	}
	text := tx.db.words.get(number)
	if text == "" {
		if text = tx.readWord(number); text != "" {
			tx.db.words.set(number, text)
		}
	}
	return text
}

// readWord falls back on the reverse index, because one damaged word could otherwise make every match unreadable.
func (tx *Tx) readWord(number uint32) (text string) {
	key := Key32(number)
	if tx.try(func() { text = string(tx.Bucket(wordsBucket).Get(key)) }) == nil && text != "" {
		return text
	}
	_ = tx.try(func() { // a word that is not found is reported below
		for word, value := range tx.Bucket(numbersBucket).From("") {
			if string(value) == key {
				text = string(word)
				return
			}
		}
	})
	if text == "" {
		tx.Damaged()
	}
	return text
}

func (tx *Tx) wordNumber(text string) uint32 {
	number, known := tx.wordNumbers[text]
	if known || text == "" {
		return number
	}
	if stored := tx.Bucket(numbersBucket).Get(text); stored != nil {
		number = binary.BigEndian.Uint32(stored)
	} else {
		number = tx.addWord(text)
	}
	if tx.wordNumbers == nil {
		tx.wordNumbers = map[string]uint32{}
	}
	tx.wordNumbers[text] = number
	return number
}

func (tx *Tx) addWord(text string) uint32 {
	words, added := tx.Bucket(wordsBucket), &tx.newWords
	if added.first == 0 {
		added.first = 1
		if last := words.lastKey(); last != nil {
			added.first += binary.BigEndian.Uint32(last)
		}
	}
	number := added.first + uint32(len(added.texts))
	added.texts = append(added.texts, text)
	words.Put(Key32(number), []byte(text))
	tx.Bucket(numbersBucket).Put(text, []byte(Key32(number)))
	return number
}
