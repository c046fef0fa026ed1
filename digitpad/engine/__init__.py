"""The mathematics, on arrays only.

Shapes, everywhere: `images` is n × 28 × 28 (uint8, ink is bright), `features` is n × d,
`weights` is d × k, `scores` and `one_hot` are n × k, and `targets` holds n class numbers.
"""
