package rating

// retention is the share of the earlier evidence that is kept at each match, so that about the last 2,000 matter.
const retention = 0.9995

// weightedMean is a running weighted mean.
type weightedMean struct{ Sum, Weight float64 }

func (m *weightedMean) add(value, weight float64) {
	m.Sum += value * weight
	m.Weight += weight
}

// addSlope makes the mean the least-squares slope of y on x.
func (m *weightedMean) addSlope(x, y, weight float64) {
	m.Sum += weight * x * y
	m.Weight += weight * x * x
}

func (m *weightedMean) decay(keep float64) {
	m.Sum *= keep
	m.Weight *= keep
}

// mean returns the mean as if guess had also been added, with the given weight.
func (m weightedMean) mean(guess, weight float64) float64 {
	return (m.Sum + guess*weight) / (m.Weight + weight)
}

// vector holds the inputs or the coefficients of a regression. One with fewer inputs leaves the rest zero.
type vector [6]float64

func (v *vector) dot(w *vector) (sum float64) {
	for i := range v {
		sum += v[i] * w[i]
	}
	return sum
}

// prior is the mean and the standard deviation of each coefficient before there is any data.
type prior struct{ mean, stdDev vector }

// regression is a running Bayesian linear regression.
type regression struct {
	XX    [len(vector{})]vector // lower triangle
	XY    vector
	Shift vector // of the coefficients from their prior means, as of the last solve
}

func (r *regression) add(x *vector, y, weight float64) {
	for i := range x {
		wx := weight * x[i]
		r.XY[i] += wx * y
		for j := range i + 1 {
			r.XX[i][j] += wx * x[j]
		}
	}
}

func (r *regression) coefficients(p *prior) vector {
	c := p.mean
	for i := range c {
		c[i] += r.Shift[i]
	}
	return c
}

// solve updates the coefficients by Gaussian elimination, and then decays the evidence.
func (r *regression) solve(p *prior) {
	// Scaling each unknown by its standard deviation makes the prior the identity matrix, so every pivot is at least 1.
	var a [len(vector{})]vector
	var y vector
	for i := range a {
		y[i] = r.XY[i]
		for j := range a {
			xx := r.XX[max(i, j)][min(i, j)]
			y[i] -= xx * p.mean[j]
			a[i][j] = xx * p.stdDev[i] * p.stdDev[j]
		}
		y[i] *= p.stdDev[i]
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
		r.Shift[i] = y[i] * p.stdDev[i]
		r.XY[i] *= retention
		for j := range i + 1 {
			r.XX[i][j] *= retention
		}
	}
}

func clamp(x, low, high float64) float64 { return min(max(x, low), high) }

func square(x float64) float64 { return x * x }
