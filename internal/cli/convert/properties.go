package convert

import (
	"math"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/lifeboat-mr/lifeboat/api/v1alpha1"
	"github.com/lifeboat-mr/lifeboat/internal/hadoop/conf"
	"github.com/lifeboat-mr/lifeboat/internal/jobspec"
	"github.com/lifeboat-mr/lifeboat/internal/settings"
)

// moveProperties puts each property of the command line in its field, or else
// in spec.conf, with credentials taken out.
func (c *converter) moveProperties() (err error) {
	rest := map[string]string{}
	for _, name := range c.conf.Explicit() {
		rest[name], _ = c.conf.Raw(name)
	}
	take := func(name string) bool {
		_, given := rest[name]
		delete(rest, name)
		return given
	}
	for _, setting := range settings.Table() {
		if value, blank := setting.Parse(c.conf.Get(setting.Property, "")); setting.Field != "" && take(setting.Property) && blank == nil {
			jobspec.SetField(c.spec, setting.Field, value)
		}
	}
	if take(settings.MemoryProperty) {
		c.limit("memory", *resource.NewQuantity(c.settings.Memory, resource.BinarySI))
	}
	for n, mapping := range c.settings.PathMappings {
		if from, to := settings.PathMappingProperties(n); take(from) && take(to) {
			c.hadoop().PathMappings = append(c.hadoop().PathMappings, v1alpha1.PathMapping(mapping))
		}
	}
	for n, mapping := range c.settings.StandbyMappings {
		if from, to := settings.StandbyMappingProperties(n); take(from) && take(to) {
			c.hadoop().StandbyMappings = append(c.hadoop().StandbyMappings, v1alpha1.PathMapping(mapping))
		}
	}
	if c.spec.Jar == nil && c.spec.Script == nil && take(conf.Reducers) {
		var reducers int64
		reducers, err = c.conf.Int(conf.Reducers, 0)
		c.spec.Reducers = new(int32(max(min(reducers, math.MaxInt32), math.MinInt32)))
	}
	c.spec.Conf = rest
	c.hideCredentials()
	return err
}

func (c *converter) readSettings() (err error) {
	c.settings, err = settings.Read(c.conf)
	c.Notes = append(c.Notes, c.settings.Warnings()...)
	return err
}
