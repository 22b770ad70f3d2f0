# yaml-language-server: $schema=schema/motionsim.schema.json
version: 1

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
