// matplotlib's SVG as a PNG. The browser draws it, and so has fonts for every script.

const DPI = 300;
const POINTS_PER_INCH = 72;
// A pHYs chunk that says 11,811 pixels per metre, with its checksum.
const RESOLUTION = [0, 0, 0, 9, 112, 72, 89, 115, 0, 0, 46, 35, 0, 0, 46, 35, 1, 120, 165, 63, 118];
const END_OF_HEADER = 33;

/** @param {HTMLImageElement} image @param {Drawing} drawing */
export async function toPng(image, { width, height }) {
  const canvas = document.createElement("canvas");
  canvas.width = Math.round((width * DPI) / POINTS_PER_INCH);
  canvas.height = Math.round((height * DPI) / POINTS_PER_INCH);
  canvas.getContext("2d", { alpha: false })?.drawImage(image, 0, 0, canvas.width, canvas.height);
  /** @type {Blob} */
  const png = await new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject())),
  );
  const parts = [png.slice(0, END_OF_HEADER), new Uint8Array(RESOLUTION), png.slice(END_OF_HEADER)];
  return new Blob(parts, { type: "image/png" });
}
