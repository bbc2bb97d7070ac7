// Package cache remembers recent results within a bound on their total weight.
package cache

// Cache keeps two generations. When the young one is full it becomes the old
// one, so whatever goes unused for a whole generation is dropped.
type Cache[K comparable, V any] struct {
	young, old       map[K]V
	weight, capacity int
}

// New returns a cache that holds up to twice capacity.
func New[K comparable, V any](capacity int) *Cache[K, V] {
	return &Cache[K, V]{young: map[K]V{}, capacity: capacity}
}

// Age starts a new generation.
func (c *Cache[K, V]) Age() { c.old, c.young, c.weight = c.young, map[K]V{}, 0 }

// Get returns the result for key, calling compute if it is not known.
func (c *Cache[K, V]) Get(key K, weight int, compute func() V) V {
	if result, ok := c.young[key]; ok {
		return result
	}
	result, ok := c.old[key]
	if !ok {
		result = compute()
	}
	if c.weight += weight; c.weight > c.capacity {
		c.Age()
		c.weight = weight
	}
	c.young[key] = result
	return result
}
