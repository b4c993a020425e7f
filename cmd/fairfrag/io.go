package main

import (
	"bufio"
	"encoding/json"
	"fmt"
	"io"
	"math"
	"os"
	"strconv"
)

// stdio in place of a file name means standard input or output.
const stdio = "-"

// openInput opens a file or standard input, and returns the name to use in messages.
func openInput(path string) (file *os.File, name string, err error) {
	if path == stdio {
		return os.Stdin, "standard input", nil
	}
	file, err = os.Open(path)
	return file, path, err
}

// printBuffered buffers what write prints, and returns the first write error.
func printBuffered(w io.Writer, write func(io.Writer)) error {
	buffer := bufio.NewWriter(w)
	write(buffer)
	return buffer.Flush()
}

func printJSON[T any](w io.Writer, value T) error {
	enc := json.NewEncoder(w)
	enc.SetEscapeHTML(false)
	return enc.Encode(value)
}

// formatNumber leaves out trailing zeros, as in 12 and 12.5.
func formatNumber(x float64) string { return strconv.FormatFloat(x, 'f', -1, 64) }

func formatMinutes(seconds float64) string {
	whole := int(math.Round(seconds))
	return fmt.Sprintf("%d:%02d", whole/60, whole%60)
}
