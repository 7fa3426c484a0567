import { useEffect, useRef } from 'react';

export function Preview({ image }: { image: ImageBitmap }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const context = canvas.current?.getContext('2d');
    context?.clearRect(0, 0, image.width, image.height);
    context?.drawImage(image, 0, 0);
  }, [image]);
  return (
    <figure aria-label="Preview">
      <canvas ref={canvas} className="open-preview" width={image.width} height={image.height} />
    </figure>
  );
}
