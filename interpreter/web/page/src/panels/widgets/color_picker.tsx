// A colour's control. Its picker opens in the panel, under the swatch, so that the picture stays in sight.

import { useState } from "preact/hooks";
import { Button } from "../../view/button";
import { useDraft } from "../models";
import { VectorFields } from "./number_field";
import { cssColor } from "./parts";

/** Hue, saturation and brightness, each from 0 to 1. */
type Hsb = [number, number, number];

const clamp = (level: number) => Math.min(Math.max(level, 0), 1);

function rgbOf([hue, saturation, brightness]: Hsb): number[] {
  return [5, 3, 1].map((offset) => {
    const sector = (offset + 6 * hue) % 6;
    return Math.round(1000 * brightness * (1 - saturation * clamp(Math.min(sector, 4 - sector)))) / 1000;
  });
}

function hsbOf(color: number[]): Hsb {
  const [red = 0, green = 0, blue = 0] = color.map(clamp);
  const brightness = Math.max(red, green, blue);
  const chroma = brightness - Math.min(red, green, blue);
  if (chroma === 0) return [0, 0, brightness];
  let sector = 4 + (red - green) / chroma;
  if (brightness === red) sector = (6 + (green - blue) / chroma) % 6;
  else if (brightness === green) sector = 2 + (blue - red) / chroma;
  return [sector / 6, chroma / brightness, brightness];
}

function hexOf(color: number[]): string {
  const bytes = color.slice(0, 3).map((level) => Math.round(255 * clamp(level)));
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("")}`;
}

interface RampProps {
  label: string;
  value: number;
  steps: number;
  /** The colour that each place along the track would give. */
  colorAt: (place: number) => number[];
  onChange: (value: number) => void;
}

function Ramp({ label, value, steps, colorAt, onChange }: RampProps) {
  const stops = [0, 1, 2, 3, 4, 5, 6].map((stop) => cssColor(colorAt(stop / 6)));
  return (
    <span class="slider ramp" style={{ "--track": `linear-gradient(to right, ${stops.join()})` }} title={label}>
      <input
        type="range"
        aria-label={label}
        max={steps}
        value={Math.round(value * steps)}
        onInput={({ currentTarget }) => onChange(currentTarget.valueAsNumber / steps)}
      />
    </span>
  );
}

interface ColorProps {
  name: string;
  /** Three levels, or four with alpha. */
  color: number[];
  onChange: (color: number[]) => void;
}

function Picker({ name, color, onChange }: ColorProps) {
  // A grey has no hue, so the user's own numbers are kept for as long as they give the colour.
  const [chosen, setChosen] = useState(hsbOf(color));
  const hsb = rgbOf(chosen).every((level, index) => Math.abs(level - (color[index] ?? 0)) < 1e-3)
    ? chosen
    : hsbOf(color);
  const [typedHex, setTypedHex] = useState<string>();
  const setRgb = (rgb: number[]) => onChange([...rgb, ...color.slice(3)]);
  const ramp = (index: number, label: string, steps: number, base = hsb) => (
    <Ramp
      label={`${name} ${label}`}
      value={hsb[index] ?? 0}
      steps={steps}
      colorAt={(place) => rgbOf(base.with(index, place) as Hsb)}
      onChange={(value) => {
        const changed = hsb.with(index, value) as Hsb;
        setChosen(changed);
        setRgb(rgbOf(changed));
      }}
    />
  );
  const typeHex = (text: string) => {
    setTypedHex(text);
    const bytes = /^#?([\da-f]{2})([\da-f]{2})([\da-f]{2})$/i.exec(text.trim())?.slice(1);
    if (bytes) setRgb(bytes.map((byte) => Math.round((1000 * parseInt(byte, 16)) / 255) / 1000));
  };
  return (
    <div class="picker">
      {ramp(0, "hue", 360, [0, 1, 1])}
      {ramp(1, "saturation", 100)}
      {ramp(2, "brightness", 100)}
      {color[3] !== undefined && (
        <Ramp
          label={`${name} opacity`}
          value={color[3]}
          steps={100}
          colorAt={(alpha) => color.with(3, alpha)}
          onChange={(alpha) => onChange(color.with(3, alpha))}
        />
      )}
      <VectorFields
        label={name}
        names={["red", "green", "blue", "alpha"]}
        value={color}
        step={0.01}
        characters={5}
        isUnsigned
        onChange={onChange}
      />
      <input
        aria-label={`${name} in hexadecimal`}
        autocapitalize="off"
        spellcheck={false}
        value={typedHex ?? hexOf(color)}
        onInput={({ currentTarget }) => typeHex(currentTarget.value)}
        onBlur={() => setTypedHex(undefined)}
      />
    </div>
  );
}

export function ColorControl({ name, disabled, ...props }: ColorProps & { disabled: boolean }) {
  const [color, change] = useDraft(props.color, props.onChange);
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button
        class="color"
        aria-label={`${name} ${hexOf(color)}`}
        aria-expanded={isOpen}
        disabled={disabled}
        onClick={() => setOpen(!isOpen)}
      >
        <span style={{ background: cssColor(color) }} />
      </Button>
      {isOpen && <Picker name={name} color={color} onChange={change} />}
    </>
  );
}
