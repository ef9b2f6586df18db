// The first half of a separable filter.
const AXIS = vec2f(1.0, 0.0);
