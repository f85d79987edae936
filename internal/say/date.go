package say

import "time"

// Date is a Time that may be far off, and so has its year.
type Date time.Time

// Say implements Value.
func (d Date) Say(v Voice) string {
	return v.It("time-in-zone", Text(time.Time(d).In(v.Zone).Format(v.It("layout.date-and-time"))), Text(v.Zone.String()))
}

// End is the Date at which something ends. At midnight it names the day that is then over, as people do.
type End time.Time

// Say implements Value.
func (e End) Say(v Voice) string {
	at := time.Time(e).In(v.Zone)
	if last := at.Add(-time.Second); last.Day() != at.Day() {
		return v.It("time-in-zone", It("end-of-day", Day(last)), Text(v.Zone.String()))
	}
	return Date(e).Say(v)
}

// Day is the reader's day on which a moment falls.
type Day time.Time

// Say implements Value.
func (d Day) Say(v Voice) string { return time.Time(d).In(v.Zone).Format(v.It("layout.date")) }
