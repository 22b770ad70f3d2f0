// A double pendulum: two weights of 1 kg on two weightless arms of 1 m.

/** The angles of the upper and the lower arm from hanging straight down, in radians, and then their rates. */
export type Pendulum = [theta1: number, theta2: number, omega1: number, omega2: number];

/** The rates of a pendulum's four numbers, from Lagrange's equations. */
export function slope([theta1, theta2, omega1, omega2]: number[], gravity: number): number[] {
  const [sin, cos] = [Math.sin(theta1 - theta2), Math.cos(theta1 - theta2)];
  const upper = -omega2 * omega2 * sin - 2 * gravity * Math.sin(theta1);
  const lower = omega1 * omega1 * sin - gravity * Math.sin(theta2);
  const inertia = 2 - cos * cos;
  return [omega1, omega2, (upper - cos * lower) / inertia, (2 * lower - cos * upper) / inertia];
}

/** In joules. The potential energy is 0 when it hangs straight down. */
export function energies([theta1, theta2, omega1, omega2]: Pendulum, gravity: number) {
  const kinetic = omega1 * omega1 + 0.5 * omega2 * omega2 + omega1 * omega2 * Math.cos(theta1 - theta2);
  const potential = gravity * (3 - 2 * Math.cos(theta1) - Math.cos(theta2));
  return { kinetic, potential, total: kinetic + potential };
}
