package rating

// memory is the share of its evidence that the model keeps at each match: about the last 2,000 matter.
const memory = 0.9995

// tally is a running weighted mean that starts from a guess.
type tally struct{ Sum, Weight float64 }

func (t *tally) add(value, weight float64) {
	t.Sum += value * weight
	t.Weight += weight
}

// addSlope makes the mean the least-squares slope of y on x.
func (t *tally) addSlope(x, y, weight float64) {
	t.Sum += weight * x * y
	t.Weight += weight * x * x
}

func (t *tally) fade(keep float64) {
	t.Sum *= keep
	t.Weight *= keep
}

// mean counts guess as if it had been added with the given weight.
func (t tally) mean(guess, weight float64) float64 {
	return (t.Sum + guess*weight) / (t.Weight + weight)
}

// vector holds the inputs or the coefficients of a fit. A fit with fewer inputs leaves the rest zero.
type vector [6]float64

func (v *vector) dot(w *vector) (sum float64) {
	for i := range v {
		sum += v[i] * w[i]
	}
	return sum
}

// belief is what a fit assumes before it has data: each coefficient's value and standard deviation.
type belief struct{ value, doubt vector }

// fit is a running Bayesian linear regression.
type fit struct {
	XX    [len(vector{})]vector // lower triangle
	XY    vector
	Shift vector // of the coefficients from their believed values, as of the last solve
}

func (f *fit) add(x *vector, y, weight float64) {
	for i := range x {
		wx := weight * x[i]
		f.XY[i] += wx * y
		for j := range i + 1 {
			f.XX[i][j] += wx * x[j]
		}
	}
}

func (f *fit) coefficients(b *belief) vector {
	c := b.value
	for i := range c {
		c[i] += f.Shift[i]
	}
	return c
}

// solve brings the coefficients up to date, by Gaussian elimination, and fades the evidence.
func (f *fit) solve(b *belief) {
	// Scaling each unknown by its doubt makes the belief the identity matrix, so every pivot is at least 1.
	var a [len(vector{})]vector
	var y vector
	for i := range a {
		y[i] = f.XY[i]
		for j := range a {
			xx := f.XX[max(i, j)][min(i, j)]
			y[i] -= xx * b.value[j]
			a[i][j] = xx * b.doubt[i] * b.doubt[j]
		}
		y[i] *= b.doubt[i]
		a[i][i]++
	}
	for i := range a {
		for j := i + 1; j < len(a); j++ {
			ratio := a[j][i] / a[i][i]
			for k := i; k < len(a); k++ {
				a[j][k] -= ratio * a[i][k]
			}
			y[j] -= ratio * y[i]
		}
	}
	for i := len(a) - 1; i >= 0; i-- {
		for j := i + 1; j < len(a); j++ {
			y[i] -= a[i][j] * y[j]
		}
		y[i] /= a[i][i]
		f.Shift[i] = y[i] * b.doubt[i]
		f.XY[i] *= memory
		for j := range i + 1 {
			f.XX[i][j] *= memory
		}
	}
}

func clamp(x, low, high float64) float64 { return min(max(x, low), high) }

func square(x float64) float64 { return x * x }
