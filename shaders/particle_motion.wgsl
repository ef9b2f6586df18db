// Where drag and a floor take a particle, with no stepping. `software/particles/motion.rs` does the same
// sums. Lengths are in 1/256 pixel, and times in ticks.

// Shares are in this many parts of the whole.
const WHOLE = 0x80000000u;
// After this many, a particle lies still.
const MAX_LANDINGS = 8;

// The product of a number and a share, from their halves, since there are no 64-bit integers.
fn times_share(value: u32, share: u32) -> u32 {
    let a = halves(value);
    let b = halves(share);
    let first_middle = a.y * b.x + ((a.x * b.x) >> 16u);
    let second_middle = a.x * b.y + (first_middle & 0xFFFFu);
    let high = a.y * b.y + (first_middle >> 16u) + (second_middle >> 16u);
    return (high << 1u) | ((second_middle >> 15u) & 1u);
}

fn share_of(value: i32, share: u32) -> i32 {
    return sign(value) * i32(times_share(u32(abs(value)), share));
}

// Towards zero, which GLSL does not promise for a negative number.
fn divided(value: i32, divisor: i32) -> i32 {
    return sign(value) * i32(u32(abs(value)) / u32(divisor));
}

// The share of its velocity that a particle has lost to drag after this long.
fn lost_to_drag(drag: i32, ticks: i32) -> u32 {
    var kept = WHOLE;
    var factor = WHOLE / 100u * u32(100 - drag);
    for (var bits = ticks; bits != 0; bits >>= 1u) {
        if (bits & 1) != 0 {
            kept = times_share(kept, factor);
        }
        factor = times_share(factor, factor);
    }
    return WHOLE - kept;
}

// How far a particle goes along one axis. With drag it drifts at its terminal velocity, and goes a
// further `reach` as the rest of its velocity is lost.
fn flown(velocity: i32, gravity: i32, drag: i32, ticks: i32) -> i32 {
    if drag == 0 {
        return velocity * ticks + gravity * ((ticks * (ticks + 1)) >> 1u);
    }
    let drift = divided(gravity * ticks * 100, drag);
    let reach = divided((velocity * drag - gravity * 100) * (100 - drag), drag * drag);
    return drift + share_of(reach, lost_to_drag(drag, ticks));
}

// Whether a particle has fallen further than `height` after this long. Dividing spares an overflow.
fn has_landed(velocity: i32, gravity: i32, height: i32, ticks: i32) -> bool {
    return ticks > 0 && 2 * velocity + gravity * (ticks + 1) > 2 * height / max(ticks, 1);
}

// The first tick, up to `latest`, on which it has.
fn landing_tick(velocity: i32, gravity: i32, height: i32, latest: i32) -> i32 {
    var in_the_air = 0;
    var landed = latest;
    while landed - in_the_air > 1 {
        let middle = (in_the_air + landed) >> 1u;
        if has_landed(velocity, gravity, height, middle) {
            landed = middle;
        } else {
            in_the_air = middle;
        }
    }
    return landed;
}

struct Flight {
    velocity: vec2i,
    gravity: i32,
    // In percent.
    drag: i32,
    bounce: i32,
    // How far below its birthplace the floor is, or a negative number if it has none.
    depth: i32,
}

// One arc after another, each with a share of the sideways motion that it would have had with no floor.
fn bounced(flight: Flight, age: i32) -> vec2i {
    var x = 0;
    var unhindered_x = 0;
    var share = WHOLE;
    var start = 0;
    var falling = flight.velocity.y;
    var height = flight.depth;
    for (var landings = 0; landings < MAX_LANDINGS; landings++) {
        var ticks = age - start;
        let lands = has_landed(falling, flight.gravity, height, ticks);
        if lands {
            ticks = landing_tick(falling, flight.gravity, height, ticks);
        }
        start += ticks;
        let next_x = flown(flight.velocity.x, 0, flight.drag, start);
        x += share_of(next_x - unhindered_x, share);
        if !lands {
            return vec2i(x, flight.depth - height + flown(falling, flight.gravity, 0, ticks));
        }
        unhindered_x = next_x;
        share = share / 100u * u32(flight.bounce);
        falling = -divided((falling + flight.gravity * ticks) * flight.bounce, 100);
        height = 0;
    }
    return vec2i(x, flight.depth);
}

fn moved_by(flight: Flight, age: i32) -> vec2i {
    if flight.depth >= 0 {
        return bounced(flight, age);
    }
    let x = flown(flight.velocity.x, 0, flight.drag, age);
    return vec2i(x, flown(flight.velocity.y, flight.gravity, flight.drag, age));
}

// How far a particle is from its birthplace, after `age` ticks and a fraction of the next in 1/256.
fn moved(flight: Flight, age: i32, fraction: i32) -> vec2i {
    let now = moved_by(flight, age);
    if fraction == 0 {
        return now;
    }
    return now + (((moved_by(flight, age + 1) - now) * fraction) >> vec2u(8u));
}
