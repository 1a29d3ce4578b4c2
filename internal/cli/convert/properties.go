package convert

import (
	"errors"
	"math"
	"strconv"
	"time"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
)

// moveProperties puts each property of the command line in its field, or else
// in spec.conf, with credentials taken out.
func (c *converter) moveProperties() error {
	rest := map[string]string{}
	for _, name := range c.conf.Explicit() {
		rest[name], _ = c.conf.Raw(name)
	}
	take := func(name string) (string, bool) {
		_, ok := rest[name]
		delete(rest, name)
		if !ok {
			return "", false
		}
		return c.conf.Lookup(name)
	}
	var errs []error
	counts := map[string]**int32{
		conf.MapParallelism: &c.spec.MapParallelism, conf.ReduceParallelism: &c.spec.ReduceParallelism, conf.MapperThreads: &c.spec.MapperThreads,
	}
	if c.spec.Jar == nil {
		counts[conf.Reducers] = &c.spec.Reducers
	}
	for name, field := range counts {
		if _, ok := take(name); ok {
			n, err := c.conf.Int(name, 0)
			*field, errs = clamped(n), append(errs, err)
		}
	}
	for name, field := range map[string]*string{
		conf.Placement: (*string)(&c.spec.Placement), conf.OutputPolicy: (*string)(&c.spec.OutputPolicy), conf.RetryPolicy: (*string)(&c.spec.RetryPolicy),
	} {
		*field, _ = take(name)
	}
	var fallback v1alpha1.Fallback
	if _, ok := take(conf.FallbackAfter); ok {
		after, err := c.conf.Duration(conf.FallbackAfter, 0, time.Second)
		fallback.AfterSeconds, errs = clamped(int64(math.Ceil(after.Seconds()))), append(errs, err)
	}
	if _, ok := take(conf.FallbackMaxInput); ok {
		size, err := c.conf.Size(conf.FallbackMaxInput, 0)
		fallback.MaxInputSize, errs = resource.NewQuantity(size, resource.BinarySI), append(errs, err)
	}
	if fallback != (v1alpha1.Fallback{}) {
		c.spec.Fallback = &fallback
	}
	if _, ok := take(conf.Memory); ok {
		size, err := c.conf.Size(conf.Memory, 0)
		c.limit("memory", *resource.NewQuantity(size, resource.BinarySI))
		errs = append(errs, err)
	}
	for n := 0; ; n++ {
		from, ok := take(conf.PathMappingPrefix + strconv.Itoa(n) + ".from")
		if !ok {
			break
		}
		to, _ := take(conf.PathMappingPrefix + strconv.Itoa(n) + ".to")
		c.hadoop().PathMappings = append(c.hadoop().PathMappings, v1alpha1.PathMapping{From: from, To: to})
	}
	c.spec.Conf = rest
	c.hideCredentials()
	return errors.Join(errs...)
}

func clamped(n int64) *int32 { return new(int32(max(min(n, math.MaxInt32), math.MinInt32))) }
