package engine

import "math"

// z95 is the number of standard deviations that hold 95% of a normal distribution.
const z95 = 1.959963984540054

// Odds is how a sample of shuffled games ended. An ending is the number of
// cards left divided by 13, so 0 is a cleared table.
type Odds struct {
	Players, Games int
	Endings        [Endings]int // the games with each ending
	Lengths        []int        // Lengths[n] is the games that cleared in n rounds
}

// Share returns the fraction of the games that had the ending.
func (o Odds) Share(ending int) float64 {
	return float64(o.Endings[ending]) / float64(max(o.Games, 1))
}

// Interval returns the 95% Wilson interval for the chance of the ending.
// Unlike a margin around Share, it holds for rare endings and small samples.
func (o Odds) Interval(ending int) (low, high float64) {
	if o.Games == 0 {
		return 0, 1
	}
	n, p := float64(o.Games), o.Share(ending)
	const zz = z95 * z95
	centre := (n*p + zz/2) / (n + zz)
	margin := z95 * math.Sqrt(n*p*(1-p)+zz/4) / (n + zz)
	return min(max(centre-margin, 0), p), max(min(centre+margin, 1), p)
}

// MeanRounds returns the mean length of the games that cleared, 0 if none did.
func (o Odds) MeanRounds() float64 {
	total := 0.0
	for rounds, games := range o.Lengths {
		total += float64(rounds) * float64(games)
	}
	return total / float64(max(o.Endings[0], 1))
}

// MeanRoundsMargin returns half the width of the 95% interval around
// MeanRounds, 0 if fewer than two games cleared.
func (o Odds) MeanRoundsMargin() float64 {
	n := float64(o.Endings[0])
	if n < 2 {
		return 0
	}
	mean, squares := o.MeanRounds(), 0.0
	for rounds, games := range o.Lengths {
		off := float64(rounds) - mean
		squares += off * off * float64(games)
	}
	return z95 * math.Sqrt(squares/(n-1)/n)
}

// RoundsQuantile returns the fewest rounds within which the fraction q of the
// cleared games ended: 0.5 gives the median. It is 0 if none cleared.
func (o Odds) RoundsQuantile(q float64) int {
	wanted, seen := min(q, 1)*float64(o.Endings[0]), 0
	for rounds, games := range o.Lengths {
		if seen += games; games > 0 && float64(seen) >= wanted {
			return rounds
		}
	}
	return 0
}

func (o *Odds) record(r *Result) {
	ending := r.Left() / Ranks
	o.Games++
	o.Endings[ending]++
	if ending == 0 {
		o.extend(r.Rounds + 1)
		o.Lengths[r.Rounds]++
	}
}

func (o *Odds) merge(part *Odds) {
	o.Games += part.Games
	for ending, games := range part.Endings {
		o.Endings[ending] += games
	}
	o.extend(len(part.Lengths))
	for rounds, games := range part.Lengths {
		o.Lengths[rounds] += games
	}
}

func (o *Odds) extend(length int) {
	if more := length - len(o.Lengths); more > 0 {
		o.Lengths = append(o.Lengths, make([]int, more)...)
	}
}
