// A dice tray with a camera stand. Print each part as it is laid out, with no supports:
//   openscad -D 'part="tray"' -o tray.stl stand.scad
// The post's length is worked out from the lens, so that the whole tray just fills the picture.

part = "assembled"; // [assembled, tray, post, arm]
camera = "module 3"; // [module 3, module 3 wide, module 2, other]
// For another camera: degrees across and down, and the nearest distance that is in focus.
other_lens = [70, 43, 100];

// The tray's floor and its walls, in millimetres.
floor_size = [160, 110];
wall_height = 28;
die = 16;
// How much more than the tray the picture takes in.
margin = 1.1;
// The gap round the post in its sockets; raise it if the fit is tight.
clearance = 0.25;

/* [Hidden] */
$fn = 40;
wall = 3;
post = [20, 12];
socket = post + [2, 2] * (wall + clearance);
arm_thickness = 5;
arm_socket = 18;
// A camera module's four holes are 21 by 12.5 apart, and its lens lies between the pair nearer the cable.
holes = [for (x = [-10.5, 10.5], y = [-12.5, 0]) [x, y]];
spacer = 3;
lens_drop = spacer + 9;

lens = camera == "module 3" ? [66, 41, 100]
     : camera == "module 3 wide" ? [102, 67, 50]
     : camera == "module 2" ? [62, 48, 100]
     : camera == "other" ? other_lens
     : undef;
assert(!is_undef(lens), str("There is no camera called ", camera));

// The distances are to the top of a die, which is what must be seen whole and sharp.
function distance_to_fit(side, degrees) = side * margin / 2 / tan(degrees / 2);
distance = max(distance_to_fit(floor_size.x, lens.x), distance_to_fit(floor_size.y, lens.y), lens.z);
lens_height = ceil(distance + die);
die_pixels = floor(1280 * die / (2 * (lens_height - die) * tan(lens.x / 2)));
assert(die_pixels >= 32, str("A die would be only ", die_pixels, " pixels wide; make the tray smaller"));

post_length = lens_height + lens_drop;
post_y = floor_size.y / 2 + socket.y / 2;
echo(lens_height = lens_height, post_length = post_length, die_pixels = die_pixels);

module slab(size, height, radius = 2) {
    linear_extrude(height) offset(radius) offset(-radius) square(size, center = true);
}

module post_hole(z) {
    translate([0, post_y, z]) slab(post + [2, 2] * clearance, wall_height + arm_socket, 1);
}

module tray() {
    difference() {
        union() {
            slab(floor_size + [2, 2] * wall, wall + wall_height, 12 + wall);
            translate([0, post_y, 0]) slab(socket, wall + wall_height);
            // A foot, against the pull of the cable.
            translate([0, post_y + 8, 0]) slab([60, 40], wall, 8);
        }
        translate([0, 0, wall]) slab(floor_size, wall_height + 1, 12);
        post_hole(wall);
    }
}

module post() {
    slab(post, post_length, 1);
}

// Upside down, as it is printed.
module arm() {
    difference() {
        union() {
            hull() for (y = [-9, post_y]) translate([0, y, 0]) slab(socket, arm_thickness);
            translate([0, post_y, 0]) slab(socket, arm_thickness + arm_socket);
            for (hole = holes) translate(hole) cylinder(d = 4.4, h = arm_thickness + spacer);
        }
        post_hole(arm_thickness);
        for (hole = holes) translate([hole.x, hole.y, -1]) cylinder(d = 2.3, h = arm_thickness + spacer + 2);
        // The ribbon cable goes up through here, and down behind the post.
        translate([0, 28, -1]) slab([19, 4], arm_thickness + 2, 1);
    }
}

module assembled() {
    eye = wall + lens_height;
    color("#3b567d") tray();
    color("#2f7d4f") translate([0, 0, wall]) slab(floor_size, 1, 12);
    color("#f0a832") translate([0, post_y, wall]) post();
    color("#3b567d") translate([0, 0, wall + post_length + arm_thickness]) rotate([0, 180, 0]) arm();
    color("#22b586") translate([0, -2.5, eye + lens_drop - spacer - 1]) slab([25, 24], 1);
    color("#101c2e") translate([0, 0, eye]) cylinder(d = 9, h = lens_drop - spacer);
    color("white") for (at = [[-30, 5, 20], [15, 22, 55]]) translate([at.x, at.y, wall]) rotate(at.z) slab([die, die], die);
    // What the camera sees, at the height of a die's top.
    color("#62b8f2", 0.18) translate([0, 0, wall + die]) linear_extrude(lens_height - die, scale = 0.01)
        square([tan(lens.x / 2), tan(lens.y / 2)] * 2 * (lens_height - die), center = true);
}

if (part == "tray") tray();
else if (part == "post") rotate(45) translate([0, post_length / 2, post.y / 2]) rotate([90, 0, 0]) post();
else if (part == "arm") arm();
else if (part == "assembled") assembled();
else assert(false, str("There is no part called ", part));
