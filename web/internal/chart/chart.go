// Package chart lays out line charts. All positions are percentages of the plot, from its top left corner,
// so that an SVG can stretch the lines to any width without stretching its labels.
package chart

import (
	"math"
	"strconv"
)

// Point is one value of a Series.
type Point struct{ X, Y float64 }

// Series is one line's data, in order of X.
type Series struct {
	Name   string
	Class  string // the CSS class
	Points []Point
	Steps  bool // the value holds until the next point, as a score does
}

// Chart is a chart that has been laid out, for a template to draw.
type Chart struct {
	Lines  []Line
	XTicks []Tick
	YTicks []Tick
}

// Line is a Series that has been laid out.
type Line struct {
	Name, Class string
	Path        string // SVG path data
	Area        string // Path, closed along the bottom
	Last        Point  // where the line ends
}

// Tick is a label on an axis.
type Tick struct {
	At    float64
	Label string
}

// New lays out the series that have points. It returns nil if none has.
func New(x, y Axis, series ...Series) *Chart {
	c := &Chart{XTicks: x.ticks(false), YTicks: y.ticks(true)}
	for _, s := range series {
		if len(s.Points) > 0 {
			c.Lines = append(c.Lines, layOut(s, x, y))
		}
	}
	if c.Lines == nil {
		return nil
	}
	return c
}

func layOut(s Series, x, y Axis) Line {
	line := Line{Name: s.Name, Class: s.Class}
	path := make([]byte, 0, 14*len(s.Points))
	for i, p := range s.Points {
		line.Last = Point{x.at(p.X, false), y.at(p.Y, true)}
		commands := "L "
		if i == 0 {
			commands = "M "
		} else if s.Steps {
			commands = "HV"
		}
		path = appendNumber(append(path, commands[0]), line.Last.X)
		path = appendNumber(append(path, commands[1]), line.Last.Y)
	}
	line.Path = string(path)
	line.Area = string(appendNumber(append(path, "V100H"...), x.at(s.Points[0].X, false))) + "Z"
	return line
}

func appendNumber(b []byte, v float64) []byte { return strconv.AppendFloat(b, v, 'f', -1, 64) }

// Extent returns the least and the greatest X and Y in the series, or zeros if they have no points.
func Extent(series ...Series) (least, greatest Point) {
	least, greatest = Point{math.Inf(1), math.Inf(1)}, Point{math.Inf(-1), math.Inf(-1)}
	for _, s := range series {
		for _, p := range s.Points {
			least = Point{min(least.X, p.X), min(least.Y, p.Y)}
			greatest = Point{max(greatest.X, p.X), max(greatest.Y, p.Y)}
		}
	}
	if least.X > greatest.X {
		return Point{}, Point{}
	}
	return least, greatest
}
