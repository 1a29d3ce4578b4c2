package conf

// Final reports whether a file declared name final, so that no later file changes it.
func (c *Conf) Final(name string) bool { return c.final[Current(name)] }
