-- A species of your own: star-shaped leaves, on a trunk like a bottle.
local star = {}
for i = 0, 9 do
  local angle, reach = math.pi * i / 5, i % 2 == 0 and 0.22 or 0.55
  star[#star + 1] = {reach * math.sin(angle), 0.22 - reach * math.cos(angle)}
end

species{
  name = "starwood",
  species = "maple", -- for all that is not said here
  height = {9, 13},
  colour = "#8a5fc0",
  bark_colour = "#cfc6b4",
  leaf_outline = star, -- the stalk is at 0, 0, and the tip toward +y
  trunk_profile = {{0.8, 0}, {1.1, 0.1}, {0.9, 0.22}, {0.3, 0.4}, {0.05, 1}}, -- radius, share of height
}

-- A model of your own is a function. It returns the extent of all that it places.
local henge = model(function(x, y, radius)
  tree{species = "starwood", at = {x, y}, height = 18}
  for i = 1, 12 do
    local angle = math.rad(30 * i)
    rock{kind = "crag", at = {x + radius * math.sin(angle), y - radius * math.cos(angle)},
         size = 1.6, height = {3, 4.5}, turn = 30 * i}
  end
end)

local x, y = terrain.size_x / 2, terrain.size_y / 2
for _ = 1, 1000 do
  if terrain.is_free(x, y, 60) and terrain.slope(x, y) < 8 then break end
  x, y = random(20, terrain.size_x - 20), random(20, terrain.size_y - 20)
end

local ring = henge(x, y, 16)
for _, side in ipairs{ring.x0 + 6, ring.x1 - 6} do
  forest{line = {{side, ring.y1 + 10}, {side, ring.y1 + 110}}, species = "starwood", spacing = 12}
end
print(("The henge is at %.0f, %.0f"):format(x, y))
