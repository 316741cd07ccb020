export function baseUrlOf(api: { slug: string }): string {
  return `${location.origin}/apis/${api.slug}`;
}
