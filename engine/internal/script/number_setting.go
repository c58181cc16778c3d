package script

import "go.starlark.net/starlark"

// NumberSetting returns the setting table.key, or 0 if the pack has no such number.
func (c *Context) NumberSetting(table, key string) (number int) {
	found, _ := c.settings.find(table)
	if values, ok := found.(*settings); ok {
		if value := values.value(key); value != nil {
			number, _ = starlark.AsInt32(value)
		}
	}
	return number
}
