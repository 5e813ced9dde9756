-- A whole landscape. Flat ground is first given hills, a lake and a range of mountains.
local width, depth = terrain.size_x, terrain.size_y
local side = math.min(width, depth)
local lowest, highest = terrain.height_range()

if highest - lowest < side / 100 then
  generate{wavelength = side / 2.5, octaves = 4, min = lowest, max = lowest + side / 55}
  raise{at = {0.8 * width, 0.85 * depth}, outer = side / 4, amount = -side / 55}
  range{line = {{0.1 * width, 0.3 * depth}, {0.45 * width, 0.16 * depth}, {0.9 * width, 0.22 * depth}},
        height = side / 7, width = side / 2}
  water{level = lowest + side / 400}
end
progress(0.5)

-- No more than 5 km of it, round the middle.
local x, y = width / 2, depth / 2
local land = landscape{box = {x - 2500, y - 2500, x + 2500, y + 2500}, villages = 2, woodland = 0.45}
if land then
  print(land.objects .. " objects")
end
