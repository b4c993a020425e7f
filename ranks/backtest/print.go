package backtest

import (
	"fmt"
	"io"
	"math"
	"strings"
)

// Print writes the scores and the rating's calibration as tables for people.
func (t *Comparison) Print(w io.Writer) error {
	var out strings.Builder
	scores := t.Scores()
	if len(scores) == 0 {
		_, err := fmt.Fprintf(w, "Nothing to predict. Matches read: %d. The second half needs one with a winner and a human on each team.\n", t.matches)
		return err
	}
	rated := scores[len(scores)-1]
	fmt.Fprintf(&out, "Matches read: %d. Predicted: the %d in the second half that one team won against another.\n\n", t.matches, rated.Matches)
	fmt.Fprintf(&out, "%-8s %9s %9s\n", "Model", "Accuracy", "Log loss")
	for _, s := range scores {
		fmt.Fprintf(&out, "%-8s %8.1f%% %9.4f\n", s.Model, 100*s.Accuracy, s.LogLoss)
	}
	fmt.Fprintf(&out, "\nLower log loss is better. A coin gets 50%% and %.4f, and so does every model where the teams are truly even.\n", math.Ln2)
	fmt.Fprintf(&out, "\n%-19s %8s %7s %7s %9s\n", "Rating's favourite", "Matches", "Given", "Won", "By luck")
	for _, b := range rated.Calibration {
		luck := 2 * math.Sqrt(b.Given*(1-b.Given)/float64(b.Matches))
		fmt.Fprintf(&out, "%-19s %8d %6.1f%% %6.1f%% %9s\n",
			fmt.Sprintf("%.0f-%.0f%%", 100*b.From, 100*b.To), b.Matches, 100*b.Given, 100*b.Won, fmt.Sprintf("+/-%.1f", 100*luck))
	}
	_, err := io.WriteString(w, out.String())
	return err
}
