# yaml-language-server: $schema=schema/motionsim.schema.json
version: 1

x-recipe: &recipe { size: 180p, fps: 10, quality: draft }

# The pictures of the README and the docs.
outputs:
  - {
      scene: fireworks,
      out: docs/media/fireworks.webp,
      size: 640x360,
      duration: 2.5s,
      fps: 20,
      loop: true,
      quality: draft,
    }
  - { scene: snow, out: docs/media/snow.webp, size: 400x300, duration: 2s, fps: 20, loop: true, quality: draft }
  - { scene: swarm, out: docs/media/swarm.webp, size: 440x320, duration: 2s, fps: 20, loop: true, quality: draft }
  - { scene: rally, out: docs/media/rally.webp, size: 440x320, start: 8s, duration: 1.5s, fps: 20, quality: draft }
  - { scene: kite, out: docs/media/kite.gif, size: 440x320, duration: 3s, fps: 20, loop: true }
  - { scene: asteroids, out: docs/media/asteroids.gif, size: 440x320, start: 1s, duration: 3s, fps: 20 }
  - { scene: accelerate, out: docs/media/accelerate.gif, size: 440x320, fps: 20, loop: true }
  - { scene: bounce, out: docs/media/bounce.gif, size: 385x280, fps: 20, loop: true }
  - { scene: circle, out: docs/media/circle.gif, size: 385x280, fps: 12.5, loop: true }
  - { scene: follow, out: docs/media/follow.gif, size: 440x320, fps: 20, duration: 6s }
  - { scene: gravity, out: docs/media/gravity.gif, size: 440x320, fps: 20, duration: 5s }
  - { scene: orbit, out: docs/media/orbit.gif, size: 440x320, fps: 12.5, loop: true }
  - { scene: spring, out: docs/media/spring.gif, size: 440x320, fps: 20, loop: true }
  - { scene: pendulum, out: docs/media/pendulum.gif, size: 480x270, start: 2.5s, duration: 3s, fps: 20 }
  - { scene: gas, out: docs/media/gas.webp, size: 480x270, duration: 1.5s, fps: 14, quality: draft }
  - { scene: cloth, out: docs/media/cloth.webp, size: 480x270, start: 4.5s, duration: 3s, fps: 20, quality: draft }
  - { scene: reaction, out: docs/media/reaction.webp, size: 480x270, speed: 4, duration: 2.5s, fps: 12, quality: draft }
  - { scene: examples/tide/sketch.js, out: docs/media/tide.gif, duration: 4s, fps: 20 }
  - { <<: *recipe, scene: gravity, out: docs/media/cookbook/slow.webp, speed: 0.25, start: 6s, duration: 3s }
  - {
      <<: *recipe,
      scene: examples/cookbook/harmonograph.ts,
      out: docs/media/cookbook/time-lapse.webp,
      speed: 20,
      duration: 3s,
      hold: 2s,
    }
  - { <<: *recipe, scene: fireworks, out: docs/media/cookbook/close-up.webp, view: "560,380,480,270", duration: 1.5s }
  - {
      <<: *recipe,
      scene: orbit,
      out: docs/media/cookbook/upright.webp,
      set: { labels: false },
      size: 108x192,
      fit: cover,
      duration: 2s,
    }
  - {
      <<: *recipe,
      scene: gravity,
      out: docs/media/cookbook/compare.webp,
      vary: "gravity=0.2,0.5,1",
      size: 150p,
      duration: 3s,
    }
  - {
      <<: *recipe,
      scene: orbit,
      out: docs/media/cookbook/caption.webp,
      set: { labels: false },
      caption: Each ship turns 2° a step,
      duration: 2s,
    }
  - {
      <<: *recipe,
      scene: gravity,
      out: docs/media/cookbook/story.webp,
      input: examples/cookbook/story.yaml,
      duration: 6s,
    }
  - { <<: *recipe, scene: circle, out: docs/media/cookbook/music.webp, duration: 2s }
  - { <<: *recipe, scene: examples/cookbook/title.ts, out: docs/media/cookbook/title.webp, duration: 1.5s }
  - { <<: *recipe, scene: examples/cookbook/winter.ts, out: docs/media/cookbook/winter.webp, duration: 1s }
  - {
      <<: *recipe,
      scene: examples/cookbook/gallery.ts,
      out: docs/media/cookbook/gallery.webp,
      size: 150p,
      duration: 2s,
    }
  - { <<: *recipe, scene: examples/cookbook/seasons.ts, out: docs/media/cookbook/seasons.webp, size: 144p, fps: 8 }

golden-dir: fixtures/golden
goldens:
  - { scene: accelerate, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: asteroids, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: bounce, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: circle, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: cloth, size: 144p, at: [0, 31, 97, 163, 380] }
  - { scene: fireworks, size: 120p, at: [0, 15, 31, 60, 97] }
  - { scene: follow, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: gas, size: 144p, at: [0, 31, 97, 163, 299] }
  - { scene: gravity, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: kite, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: orbit, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: pendulum, size: 144p, at: [0, 31, 97, 275, 500] }
  - { scene: rally, size: 140p, at: [0, 31, 97, 163, 299] }
  - { scene: reaction, size: 144p, at: [0, 15, 31, 97, 163] }
  - { scene: snow, size: 120p, at: [0, 31, 97, 163, 299] }
  - { scene: spring, size: 160p, at: [0, 31, 97, 163, 299] }
  - { scene: swarm, size: 90p, at: [0, 15, 31, 60, 97] }
