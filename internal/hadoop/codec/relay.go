package codec

// A Relay compresses blocks on several CPUs, and finishes them in order on the
// caller's goroutine. Nothing outlives the work in hand, so it can be abandoned.
type Relay[Block any] struct {
	slots   []relaySlot[Block]
	current int
	work    func(*Block) error
	finish  func(*Block) error
}

type relaySlot[Block any] struct {
	block Block
	// done is nil unless the block is being worked on, or waits to be finished.
	done chan error
}

// NewRelay holds as many blocks as lanes. With one, it starts no goroutine.
func NewRelay[Block any](lanes int, work, finish func(*Block) error) *Relay[Block] {
	return &Relay[Block]{slots: make([]relaySlot[Block], max(1, lanes)), work: work, finish: finish}
}

// Current returns the block to fill. It is new, or as finish left it.
func (r *Relay[Block]) Current() *Block { return &r.slots[r.current].block }

// Pass hands the current block over, and waits until another is free.
func (r *Relay[Block]) Pass() error {
	slot, done := &r.slots[r.current], make(chan error, 1)
	if slot.done = done; len(r.slots) == 1 {
		done <- r.work(&slot.block)
	} else {
		go func() { done <- r.work(&slot.block) }()
	}
	return r.advance()
}

// Drain finishes every block that has been passed.
func (r *Relay[Block]) Drain() error {
	for range r.slots {
		if err := r.advance(); err != nil {
			return err
		}
	}
	return nil
}

func (r *Relay[Block]) advance() error {
	r.current = (r.current + 1) % len(r.slots)
	slot := &r.slots[r.current]
	if slot.done == nil {
		return nil
	}
	err := <-slot.done
	if slot.done = nil; err != nil {
		return err
	}
	return r.finish(&slot.block)
}
