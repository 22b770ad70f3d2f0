/** What `Math.PI` falls short of pi by. */
const REST_OF_PI = 1.2246467991473532e-16;
/** A slope so steep that its angle rounds to a right angle. */
const UPRIGHT = 1e18;

/**
 * Left of the y axis, the portable `atan2` mirrors its angle in `Math.PI`, and browsers in pi itself. The last bit decides
 * where a chain that follows a resting mouse comes to lie, so pages get it as browsers do. Scenes' hashes rest on the other.
 */
export function installAtan2(): void {
  const { abs, atan, atan2, sign, PI } = Math;
  Math.atan2 = (y, x) => {
    const slope = abs(y / x);
    return x < 0 && sign(y) && slope < UPRIGHT ? sign(y) * (PI - (atan(slope) - REST_OF_PI)) : atan2(y, x);
  };
}
