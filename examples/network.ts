// A tree that grows and lays itself out, with d3-force. Needs: npm install d3-force
import { forceLink, forceManyBody, forceSimulation, forceX, forceY, type SimulationNodeDatum } from "d3-force";
import { defineScene } from "motionsim";

const COLORS = ["#ff6b5e", "#ffc24b", "#4fe0b0", "#55b9ff", "#a78bfa"];

interface Twig extends SimulationNodeDatum {
  x: number;
  y: number;
  color: string;
  /** The node's size follows `children`, a little later. */
  radius: number;
  children: number;
}

export default defineScene({
  description: "A tree that grows and lays itself out, with d3-force",
  size: [640, 360],
  duration: 8,
  warmup: 1,
  background: "#0b1020",
  params: {
    count: { default: 220, min: 10, max: 1000, integer: true, help: "Nodes when fully grown" },
    charge: { default: -14, min: -100, max: 0, help: "How strongly nodes push each other away" },
  },
  init({ params, width, height }) {
    const nodes: Twig[] = [{ x: width / 2, y: height / 2, color: "#f4f1ea", radius: 0, children: 0 }];
    const links: { source: Twig; target: Twig }[] = [];
    const springs = forceLink(links).distance(({ target }) => 14 + 7 * Math.sqrt(target.children));
    // d3 starts a timer to tick the layout. It is stopped, because step does the ticking.
    const layout = forceSimulation(nodes)
      .stop()
      .alpha(0.3)
      .alphaDecay(0)
      .force("springs", springs)
      .force("charge", forceManyBody().strength(params.charge))
      .force("x", forceX(width / 2).strength(0.045))
      .force("y", forceY(height / 2).strength(0.14));
    return { nodes, links, layout };
  },
  step({ nodes, links, layout }, { params, random }) {
    if (nodes.length < params.count) {
      // The branches grow in turn. Picking an end of a link favours nodes that are well linked already.
      const color = COLORS[links.length % COLORS.length];
      const ends = links.flatMap(({ source, target }) => [source, target]);
      const source = random.pick(ends.filter((node) => node.color === color)) ?? nodes[0];
      const [x, y] = [source.x + random.range(-4, 4), source.y + random.range(-4, 4)];
      const target = { x, y, color, radius: 0, children: 0 };
      source.children++;
      nodes.push(target);
      links.push({ source, target });
      layout.nodes(nodes);
    }
    for (const node of nodes) node.radius += 0.2 * (2.6 + 1.5 * Math.sqrt(node.children) - node.radius);
    layout.tick();
  },
  // The layout keeps its data in closures, where the state hash cannot see it, so say what counts.
  observe: ({ nodes }) => nodes,
  draw(ctx, { nodes, links }, { alpha }) {
    // A node's last move was by its velocity, which gives its place between two steps.
    const place = ({ x, y, vx = 0, vy = 0 }: Twig) => [x + (alpha - 1) * vx, y + (alpha - 1) * vy] as const;
    ctx.globalAlpha = 0.45;
    for (const { source, target } of links) {
      ctx.strokeStyle = target.color;
      ctx.lineWidth = 0.3 * target.radius;
      ctx.beginPath();
      ctx.moveTo(...place(source));
      ctx.lineTo(...place(target));
      ctx.stroke();
    }
    ctx.globalAlpha = 1;
    for (const node of nodes) {
      ctx.fillStyle = node.color;
      ctx.beginPath();
      ctx.arc(...place(node), node.radius, 0, 2 * Math.PI);
      ctx.fill();
    }
  },
});
