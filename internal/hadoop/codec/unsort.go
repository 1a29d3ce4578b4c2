package codec

import "slices"

const (
	// walkers is how many cache misses are awaited at once.
	walkers = 8
	// stretchSpacing is the distance between the links at which walkers start.
	stretchSpacing = 2048
	// startsStretch marks such a link. Below it are the next link's index, and a byte.
	startsStretch = 1 << 31
)

// An unsorter undoes the Burrows-Wheeler sort. The text is one chain of links through
// a table that is too large for the cache. Following it would wait for memory at every
// byte, so it is cut into stretches, several of which are walked at once.
type unsorter struct {
	links     []uint32
	stretches []stretch
	// walked holds a row for each walker, and then the ends that were walked alone.
	walked []byte
}

// A stretch is up to two ranges of walked, and the index of the link after them.
type stretch struct {
	from, to, restFrom, restTo int
	next                       uint32
}

// unsort turns the last column of the sorted rotations into the rotation at origin.
func (u *unsorter) unsort(text []byte, origin int) {
	u.link(text)
	// The origin lies on the grid of starts.
	shift := origin % stretchSpacing
	u.walk(shift)
	for filled, at := 0, uint32(origin); filled < len(text); {
		s := &u.stretches[at/stretchSpacing]
		filled += copy(text[filled:], u.walked[s.from:s.to])
		filled += copy(text[filled:], u.walked[s.restFrom:s.restTo])
		at = s.next
	}
}

func (u *unsorter) link(column []byte) {
	var starts [256]uint32
	for _, b := range column {
		starts[b]++
	}
	var total uint32
	for b, count := range &starts {
		starts[b], total = total, total+count
	}
	links := slices.Grow(u.links[:0], len(column))[:len(column)]
	for i, b := range column {
		links[starts[b]] = uint32(i)<<8 | uint32(b)
		starts[b]++
	}
	u.links = links
}

func (u *unsorter) walk(shift int) {
	links := u.links
	u.stretches = u.stretches[:0]
	for at := shift; at < len(links); at += stretchSpacing {
		links[at] |= startsStretch
		u.stretches = append(u.stretches, stretch{})
	}
	row := len(links)/walkers + 1
	walked := slices.Grow(u.walked[:0], walkers*row)[:walkers*row]

	// Each walker stands on a link of its stretch, whose byte it has yet to write.
	var on [walkers]uint32
	var of [walkers]*stretch
	taken := 0
	take := func(walker, step int) bool {
		if of[walker] = nil; taken == len(u.stretches) {
			return false
		}
		on[walker], of[walker] = links[shift+taken*stretchSpacing]&^startsStretch, &u.stretches[taken]
		of[walker].from = walker*row + step
		taken++
		return true
	}
	step, allBusy := 0, true
	for walker := range walkers {
		allBusy = take(walker, 0)
	}
	for ; allBusy; step++ {
		for walker, link := range &on {
			walked[walker*row+step] = byte(link)
			if on[walker] = links[link>>8]; on[walker]&startsStretch != 0 {
				of[walker].to, of[walker].next = walker*row+step+1, link>>8
				allBusy = take(walker, step+1)
			}
		}
	}
	for walker, s := range &of {
		if s == nil {
			continue
		}
		s.to, s.restFrom = walker*row+step, len(walked)
		for link := on[walker]; link&startsStretch == 0; link = links[s.next] {
			walked, s.next = append(walked, byte(link)), link>>8
		}
		s.restTo = len(walked)
	}
	u.walked = walked
}
