import Chart from "chart.js/auto";

let chart;

export default {
  size: [160, 100],
  background: "white",
  draw(ctx, _state, { time }) {
    const data = { labels: ["a", "b", "c"], datasets: [{ label: "Rain", data: [1, 0, 2] }] };
    chart ??= new Chart(ctx, { type: "bar", data, options: { scales: { y: { max: 6 } } } });
    chart.data.datasets[0].data[1] = 3 * time;
    chart.update();
  },
};
