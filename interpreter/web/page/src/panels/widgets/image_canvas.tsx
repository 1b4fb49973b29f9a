import type { ComponentProps } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Image } from "../../../program";

type ImageCanvasProps = Omit<ComponentProps<"canvas">, "ref"> & { image: Image | null };

/** Shows a picture that the program has sent. It stays empty until there is one. */
export function ImageCanvas({ image, ...rest }: ImageCanvasProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    if (!image) return;
    const pixels = new ImageData(new Uint8ClampedArray(image.rgba), image.width, image.height);
    canvas.current?.getContext("2d")?.putImageData(pixels, 0, 0);
  }, [image]);
  return <canvas ref={canvas} role="img" width={image?.width} height={image?.height} {...rest} />;
}
