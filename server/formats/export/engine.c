// The engines, and the README that tells what to type into each.
#include "server/formats/export/engine.h"

#include "server/formats/image/png_scale.h"

#include <math.h>

#define UNITY_WIDEST 100000 // metres
#define UNITY_TALLEST 10000
#define CENTIMETRES 100.0 // in a metre; Unreal's unit

// Both Unity and Unreal divide a level by 65536, not by 65535.
static double full_height(const Bundle *bundle) {
    return (bundle->max - bundle->min) * (PNG_WHITE + 1) / PNG_WHITE;
}

static bool is_tiled(const Layout *layout) {
    return layout->columns * layout->rows > 1;
}

static void write_unity_steps(FILE *readme, const Bundle *bundle) {
    const Layout *layout = &bundle->layout;
    fprintf(readme,
            "1. GameObject > 3D Object > Terrain. In its Terrain Settings, under Texture\n"
            "   Resolutions, press Import Raw and choose the heights.\n"
            "     Depth:            Bit 16\n"
            "     Resolution:       %d\n"
            "     Byte Order:       Windows\n"
            "     Flip Vertically:  off\n"
            "     Terrain Size:     X %.9g  Y %.9g  Z %.9g\n"
            "2. Set the terrain's Position Y to %.9g. North is +Z and east +X.\n",
            layout->width, layout->size_x, full_height(bundle), layout->size_y, bundle->min);
    if (fmax(layout->size_x, layout->size_y) > UNITY_WIDEST ||
        full_height(bundle) > UNITY_TALLEST) {
        fputs(
            "   Unity allows a terrain 100,000 m across and 10,000 m of height, and this is more:\n"
            "   divide every length here by ten, or by whatever makes it fit.\n",
            readme);
    }
    if (is_tiled(layout)) {
        fprintf(readme,
                "   Do so for each tile: heights_I_J goes at X = I * %.9g, Z = J * %.9g.\n"
                "   The Terrain Toolbox's Batch mode reads these names, and does all at once.\n",
                layout->size_x, layout->size_y);
    }
    fputs("3. Give it seven Terrain Layers: grass, rock, sand, snow, mud, gravel, dirt. Import\n"
          "   splat0 (the first four, as RGBA) and splat1 (the rest) with the Terrain Toolbox,\n"
          "   from the Terrain Tools package, having turned sRGB off and Read/Write on for both.\n"
          "   Or use the colour image as a single layer, as large as the terrain.\n",
          readme);
}

static void write_unreal_steps(FILE *readme, const Bundle *bundle) {
    const Layout *layout = &bundle->layout;
    double size_x = layout->size_x * CENTIMETRES;
    double size_y = layout->size_y * CENTIMETRES;
    double height = full_height(bundle) * CENTIMETRES;
    fprintf(readme,
            "1. In Landscape mode, under Manage > New, choose Import from File and the heights.\n"
            "     Overall Resolution:  %d x %d\n"
            "     Flip Y Axis:         off\n"
            "     Scale:               X %.9g  Y %.9g  Z %.9g\n"
            "     Location Z:          %.9g\n"
            "   East is +X and south +Y, in centimetres.\n",
            layout->width, layout->height, size_x / (layout->width - 1),
            size_y / (layout->height - 1), height / 512, bundle->min * CENTIMETRES + height / 2);
    if (is_tiled(layout)) {
        fprintf(readme,
                "   Import each tile as a landscape of its own: heights_I_J goes at\n"
                "   Location X = I * %.9g, Y = J * %.9g.\n",
                size_x, size_y);
    }
    fputs("2. Choose a material with weight-blended layers named grass, rock, sand, snow, mud,\n"
          "   gravel and dirt, and give each layer its weight image. Press Import.\n",
          readme);
}

static void write_godot_steps(FILE *readme, const Bundle *bundle) {
    const Layout *layout = bundle->true_shape.columns ? &bundle->true_shape : &bundle->layout;
    if (layout == &bundle->true_shape) {
        fputs(
            "This ground is not square, and Terrain3D cannot stretch its cells. So use the files\n"
            "in true_shape/, which have square cells; it pads them out by itself.\n\n",
            readme);
    }
    // Terrain3D has 32 by 32 regions, centred on the origin.
    int region_size = 256;
    while (16 * region_size < int_max(layout->width, layout->height)) {
        region_size *= 2;
    }
    fprintf(readme,
            "1. With the Terrain3D add-on, open addons/terrain_3d/tools/importer.tscn and select\n"
            "   Importer.\n"
            "     Region Size:       %d\n"
            "     Height File Name:  %sheights.r16\n"
            "     Color File Name:   %scolour.png\n"
            "     R16 Range:         %.9g, %.9g\n"
            "     R16 Size:          %d, %d\n"
            "2. Tick Run Import. Set Destination Directory, and tick Save To Disk.\n"
            "3. In your scene, give a Terrain3D node that Data Directory.\n"
            "     Vertex Spacing:    %.9g\n"
            "   East is +X and south +Z.\n"
            "4. For a shader of your own, splat0 holds the weights of grass, rock, sand and snow\n"
            "   as RGBA, and splat1 those of mud, gravel and dirt.\n",
            region_size, layout->folder, layout->folder, bundle->min, bundle->max, layout->width,
            layout->height,
            fmax(layout->size_x, layout->size_y) / (int_max(layout->width, layout->height) - 1));
}

// Unity's importers mirror X, which leaves a mesh facing the other way.
static EnginePose unity_pose(Point at, double turn, double depth) {
    return (EnginePose){at.x, at.z, depth - at.y, fmod(turn + 180, 360)};
}

static EnginePose unreal_pose(Point at, double turn, double depth) {
    (void)depth;
    return (EnginePose){at.x * CENTIMETRES, at.y * CENTIMETRES, at.z * CENTIMETRES, turn};
}

static EnginePose godot_pose(Point at, double turn, double depth) {
    (void)depth;
    return (EnginePose){at.x, at.z, at.y, fmod(360 - turn, 360)};
}

const Engine engines[] = {
    {
        .name = "Unity",
        .sides = (const int[]){33, 65, 129, 257, 513, 1025, 2049, 4097, 0},
        .extension = "raw",
        .order = SOUTH_FIRST,
        .takes_splats = true,
        .write_steps = write_unity_steps,
        .pose = unity_pose,
        .scenery_steps =
            "Import the meshes with the glTFast package. For each row, make an instance with\n"
            "Position x, y, z and Rotation Y = yaw. They are metres, for a terrain whose\n"
            "south-west corner is at X 0, Z 0.\n",
    },
    {
        .name = "Unreal",
        .sides = (const int[]){127, 253, 505, 1009, 2017, 4033, 8129, 0},
        .extension = "png",
        .order = NORTH_FIRST,
        .write_steps = write_unreal_steps,
        .pose = unreal_pose,
        .scenery_steps =
            "Import the meshes as Static Meshes. For each row, add an instance with Location\n"
            "x, y, z and Rotation Z = yaw. They are centimetres, for a landscape whose\n"
            "north-west corner is at X 0, Y 0.\n",
    },
    {
        .name = "Godot",
        .sides = (const int[]){64, 128, 256, 512, 1024, 2048, 4096, 8192, 16384, 0},
        .extension = "r16",
        .order = NORTH_FIRST,
        .takes_splats = true,
        .has_square_cells = true,
        .write_steps = write_godot_steps,
        .pose = godot_pose,
        .scenery_steps =
            "Copy the meshes into your project. For each row, add an instance, best to that\n"
            "mesh's MultiMesh, with position x, y, z and rotation_degrees.y = yaw. They are\n"
            "metres, for a terrain whose north-west corner is at X 0, Z 0.\n",
    },
};

void engine_write_readme(FILE *readme, const Bundle *bundle) {
    const Layout *layout = &bundle->layout;
    fprintf(readme, "Terrain for %s: %.9g m from west to east, and %.9g m from north to south.\n",
            layout->engine->name, layout->columns * layout->size_x, layout->rows * layout->size_y);
    fprintf(readme, "Level 0 is %.9g m and level 65535 is %.9g m.\n", bundle->min, bundle->max);
    if (is_tiled(layout)) {
        fprintf(readme, "It is %d by %d tiles, which share their edges and this height range.\n",
                layout->columns, layout->rows);
    }
    fputc('\n', readme);
    layout->engine->write_steps(readme, bundle);
    if (!isnan(bundle->water)) {
        fprintf(readme, "\nThe water is level at %.9g m. Add a plane for it there.\n",
                bundle->water);
    }
    if (bundle->has_scenery) {
        fprintf(readme,
                "\n" SCENERY_LIST
                " has a row for each tree, rock and building. Its mesh is the .glb of\n"
                "that name in scenery/, its scale is the same on every axis, and objects of one "
                "forest\n"
                "or village share a group (0 is none).\n"
                "%sThe meshes have no textures: their material must show vertex colours, on both "
                "sides.\n",
                layout->engine->scenery_steps);
    }
    if (bundle->has_voids) {
        fputs(
            "\nWhere the world has no ground, the heights have been filled in smoothly. The voids\n"
            "image is white there, for cutting holes.\n",
            readme);
    }
}
