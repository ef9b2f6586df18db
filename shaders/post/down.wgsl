// The second half of a separable filter.
const AXIS = vec2f(0.0, 1.0);
