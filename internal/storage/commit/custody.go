package commit

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"strconv"
	"strings"

	"github.com/lifeboat-mr/lifeboat/internal/settings"
	"github.com/lifeboat-mr/lifeboat/internal/storage"
)

// A YARN application outlives the process that submitted it, and would make its
// staging folder again if that were renamed away. So such a folder changes hands
// where it stands, by a rename of its token:
//
//	.token                             the author holds it
//	.token-<attempt>-<random>-<offer>  that holder lets a later attempt take it
//	.token-<attempt>-<random>          that holder has taken the offer back
//
// A holder takes its offer back before it kills, aborts or publishes. That rename
// and an adopter's both start from the same name, so only one of them succeeds.

// A token is the state of a staging folder's token.
type token struct {
	// holder is <attempt>-<random>, or empty for the token that the author made.
	holder string
	offer  string
}

func (k token) name() string {
	return strings.TrimRight(tokenName+"-"+k.holder+"-"+k.offer, "-")
}

func (k token) attempt() int64 {
	number, _, _ := strings.Cut(k.holder, "-")
	attempt, _ := strconv.ParseInt(number, 10, 64) // The author's is in the folder's name instead.
	return attempt
}

func (a author) newHolder() string {
	return fmt.Sprintf("%d-%s", a.attempt, strings.ToLower(rand.Text()[:10]))
}

// tokenOf returns fs.ErrNotExist if the folder or its token is gone.
func (t *target) tokenOf(ctx context.Context, staging storage.Path) (token, error) {
	entries, err := t.fs.List(ctx, staging)
	if err != nil {
		return token{}, err
	}
	for _, entry := range entries {
		if fields := append(strings.SplitN(entry.Path.Base(), "-", 4), ""); fields[0] == tokenName {
			if len(fields) < 4 {
				return token{}, nil
			}
			return token{holder: fields[1] + "-" + fields[2], offer: fields[3]}, nil
		}
	}
	return token{}, fs.ErrNotExist
}

// lastAttempt returns the latest attempt that has held a staging folder.
func (t *target) lastAttempt(ctx context.Context, staging storage.Path, by author) int64 {
	if by.owner != t.self.owner || t.self.attempt == 0 {
		return by.attempt
	}
	// An attempt that cannot look cannot adopt either, and fencing is always safe for the output.
	held, _ := t.tokenOf(ctx, staging)
	return max(by.attempt, held.attempt())
}

// Adopt takes over the staging that an earlier attempt of this run has offered, if
// accept agrees to the offer. It returns nil if there is none. Otherwise it does all
// that Begin does, and the offer stands for the next attempt.
func Adopt(ctx context.Context, fsys storage.FS, s *settings.Settings, output storage.Path, inputs []storage.Path, options Options,
	accept func(offer string) (bool, error),
) (*Staging, error) {
	t, err := newTarget(ctx, fsys, s, output, inputs, options)
	if err != nil {
		return nil, err
	}
	predecessors, err := t.listPredecessors(ctx, storage.Path{})
	if err != nil {
		return nil, err
	}
	for _, staging := range predecessors {
		r := &renamer{target: t, staging: staging, base: output.Dir(), holder: t.self.newHolder()}
		taken, err := r.take(ctx, accept)
		if err == nil && taken {
			err = r.survey(ctx)
		}
		if err != nil {
			return nil, err
		}
		if taken {
			return &Staging{method: r}, nil
		}
	}
	return nil, nil
}

func (r *renamer) take(ctx context.Context, accept func(offer string) (bool, error)) (bool, error) {
	offered, err := r.tokenOf(ctx, r.staging)
	if by, _ := authorOf(r.staging, r.output); err != nil || offered.offer == "" || by.run != r.self.run {
		return false, storage.UnlessMissing(err)
	}
	if ok, err := accept(offered.offer); !ok || err != nil {
		return false, err
	}
	err = r.renameToken(ctx, offered, token{r.holder, offered.offer})
	return err == nil, storage.UnlessMissing(err)
}

// renameToken allows for a rename that took effect although its reply was lost.
func (r *renamer) renameToken(ctx context.Context, from, to token) error {
	err := r.fs.Rename(ctx, r.staging.Join(from.name()), r.staging.Join(to.name()))
	if err != nil {
		if renamed, _ := r.exists(ctx, r.staging.Join(to.name())); !renamed {
			return err
		}
	}
	r.token = to
	return nil
}

// errNotHeld says that the token is another attempt's, or gone.
var errNotHeld = errors.New("the token is not held")

// setOffer reads the token first, since an earlier rename may have been cut short.
func (r *renamer) setOffer(ctx context.Context, offer string) error {
	now, err := r.tokenOf(ctx, r.staging)
	switch wanted := (token{r.holder, offer}); {
	case err != nil:
	case now.holder != "" && now.holder != r.holder:
		return errNotHeld
	case now == wanted:
		r.token = now
	default:
		err = r.renameToken(ctx, now, wanted)
	}
	if errors.Is(err, fs.ErrNotExist) {
		return errNotHeld
	}
	return err
}

// withdrawOffer leaves this attempt as the only one that can use the staging.
func (r *renamer) withdrawOffer(ctx context.Context) error {
	if r.holder == "" {
		return nil
	}
	return r.setOffer(ctx, "")
}

func (r *renamer) fencedIfNotHeld(err error) error {
	if errors.Is(err, errNotHeld) {
		return r.fenced()
	}
	return err
}

// Offer lets a later attempt of this run adopt the staging, which must be for Hadoop's
// tasks. The text becomes part of a file name.
func (s *Staging) Offer(ctx context.Context, offer string) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.method.(*renamer)
	if r.holder == "" {
		r.holder = r.self.newHolder()
	}
	return r.fencedIfNotHeld(r.setOffer(ctx, offer))
}

// Withdraw takes back any offer. It fails as Fenced if a later attempt came first.
func (s *Staging) Withdraw(ctx context.Context) error {
	s.mu.Lock()
	defer s.mu.Unlock()
	r := s.method.(*renamer)
	return r.fencedIfNotHeld(r.withdrawOffer(ctx))
}

// Bequeath leaves the staging to a later attempt, so that Abort does nothing.
func (s *Staging) Bequeath() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.ended = true
}
