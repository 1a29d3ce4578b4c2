package jvm

import "context"

// driverHandlers answers the calls that concern the driver and the jobs that it submits.
func (s *session) driverHandlers(orders launch) map[string]handler {
	return map[string]handler{
		"launch":       answer(func(context.Context, struct{}) (launch, error) { return orders, nil }),
		"note":         obey(func(_ context.Context, text string) error { s.Note("%s", text); return nil }),
		"driver.start": obey(s.driverStarts),
		"driver.fail":  obey(s.driverFails),
		"driver.exit":  obey(s.driverExits),
		"job.open":     answer(s.openJob),
		"job.check":    obey(s.checkJob),
		"job.run":      obey(s.runJob),
		"job.kill":     obey(s.killJob),
	}
}
