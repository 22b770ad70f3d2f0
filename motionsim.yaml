# yaml-language-server: $schema=schema/motionsim.schema.json
version: 1

# The pictures of the README and the docs.
outputs:
  - {
      scene: fireworks,
      out: docs/media/fireworks.webp,
      size: 768x432,
      duration: 3s,
      fps: 25,
      loop: true,
      quality: draft,
    }
  - { scene: snow, out: docs/media/snow.webp, size: 440x330, duration: 2.5s, fps: 20, loop: true, quality: draft }
  - { scene: swarm, out: docs/media/swarm.webp, size: 440x320, duration: 2.5s, fps: 20, loop: true, quality: draft }
  - { scene: rally, out: docs/media/rally.webp, size: 440x320, start: 8s, duration: 2.5s, fps: 20, quality: draft }
  - { scene: kite, out: docs/media/kite.gif, size: 440x320, duration: 4s, fps: 20, loop: true }
  - { scene: asteroids, out: docs/media/asteroids.gif, size: 440x320, start: 1s, duration: 4s, fps: 20 }
  - { scene: accelerate, out: docs/media/accelerate.gif, size: 440x320, fps: 20, loop: true }
  - { scene: bounce, out: docs/media/bounce.gif, size: 440x320, fps: 20, loop: true }
  - { scene: circle, out: docs/media/circle.gif, size: 440x320, fps: 12.5, loop: true }
  - { scene: follow, out: docs/media/follow.gif, size: 440x320, fps: 20, duration: 8s }
  - { scene: gravity, out: docs/media/gravity.gif, size: 440x320, fps: 20, duration: 5s }
  - { scene: orbit, out: docs/media/orbit.gif, size: 440x320, fps: 20, loop: true }
  - { scene: spring, out: docs/media/spring.gif, size: 440x320, fps: 20, loop: true }

golden-dir: fixtures/golden
goldens:
  - { scene: accelerate, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: asteroids, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: bounce, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: circle, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: fireworks, size: 120p, at: [0, 15, 31, 60, 97] }
  - { scene: follow, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: gravity, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: kite, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: orbit, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: rally, size: 140p, at: [0, 31, 97, 163, 299] }
  - { scene: snow, size: 120p, at: [0, 31, 97, 163, 299] }
  - { scene: spring, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: swarm, size: 90p, at: [0, 15, 31, 60, 97] }
