// An ordinary p5 sketch, which repeats every four seconds.
const waves = 7;
const swell = 14;

function setup() {
  createCanvas(640, 300);
  noStroke();
}

function draw() {
  const turn = (TWO_PI * frameCount) / 240;
  background("#2b1d4e");
  for (let ring = 9; ring >= 0; ring--) {
    fill(lerpColor(color("#ffd98a"), color("#b23a6f"), sqrt(ring / 9)));
    circle(430, 125, 100 + ring * ring * 6 + ring * 40);
  }
  for (let wave = 0; wave < waves; wave++) {
    const near = (wave + 1) / waves;
    const surface = (x) =>
      140 + 130 * near * near + swell * near * (sin(x / (20 + 60 * near) - turn + wave * 2) + 0.4 * sin(x / 37 + turn));
    if (wave === 4) boat(200, surface(200), atan2(surface(215) - surface(185), 30));
    fill(lerpColor(color("#d9607a"), color("#10163a"), sqrt(near)));
    beginShape();
    for (let x = 0; x <= width; x += 4) vertex(x, surface(x));
    vertex(width, height);
    vertex(0, height);
    endShape(CLOSE);
  }
}

function boat(x, y, tilt) {
  push();
  translate(x, y);
  rotate(tilt * 0.7);
  fill("#10163a");
  quad(-38, -13, 42, -15, 26, 8, -28, 8);
  fill("#fff1d6");
  triangle(0, -100, 0, -19, -36, -19);
  triangle(5, -86, 5, -19, 36, -19);
  pop();
}
