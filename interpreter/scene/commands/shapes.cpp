#include "scene/builder/scene_builder.hpp"

namespace glibview::scene::commands {
namespace {

constexpr int cone_points = 20;

void draw(SceneBuilder& builder, const glib::Command& command, Shape shape) {
    close_open_list(builder);
    builder.add_draw(builder.make_draw(command.where, std::move(shape)));
}

shape::Sphere sphere(const glib::Command& command, bool wire) {
    return {command.number(0), command.integer(1), command.integer(2), wire};
}

shape::Torus torus(const glib::Command& command, bool wire) {
    return {command.number(0), command.number(1), command.integer(2), command.integer(3), wire};
}

shape::Cylinder cylinder(const glib::Command& command, bool wire) {
    return {command.number(0),  command.number(0),  command.number(1),
            command.integer(2), command.integer(3), wire};
}

shape::Cylinder cone(const glib::Command& command, bool wire) {
    return {command.number(0), 0, command.number(1), cone_points, cone_points, wire};
}

shape::Box box(const glib::Command& command, bool wire) {
    return {command.number(0), command.number(1), command.number(2), wire};
}

shape::Quad quad(const glib::Command& command, shape::Plane plane) {
    return {plane, command.number(0), command.number(1), command.integer(2), command.integer(3)};
}

shape::PointCloud cloud(const glib::Command& command, bool jitter) {
    return {command.integer(0), command.integer(1), command.integer(2), jitter};
}

shape::ModelFile model(const SceneBuilder& builder, const glib::Command& command, shape::ModelTopology form,
                       bool fitted = false) {
    return {{command.words[0].text, command.words[0].where}, {form, builder.materials, fitted}};
}

} // namespace

void Sphere(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, sphere(command, false));
}

void WireSphere(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, sphere(command, true));
}

void Torus(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, torus(command, false));
}

void WireTorus(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, torus(command, true));
}

void Cylinder(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, cylinder(command, false));
}

void WireCylinder(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, cylinder(command, true));
}

void Cone(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, cone(command, false));
}

void WireCone(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, cone(command, true));
}

void Box(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, box(command, false));
}

void WireBox(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, box(command, true));
}

void CubeRoom(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, shape::CubeRoom{});
}

void QuadXY(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, quad(command, shape::Plane::xy));
}

void QuadXZ(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, quad(command, shape::Plane::xz));
}

void QuadYZ(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, quad(command, shape::Plane::yz));
}

void QuadBox(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, shape::QuadBox{command.integer(0)});
}

void DiskXY(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command,
         shape::Disk{command.number(0), command.number(1), command.integer(2), command.integer(3)});
}

void Circle(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, shape::Circle{command.number(0), command.integer(1)});
}

void Teapot(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, shape::Teapot{false});
}

void WireTeapot(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, shape::Teapot{true});
}

void Soccerball(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, shape::Soccerball{command.number(0)});
}

void Xarrow(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, shape::AxisArrow{command.integer(0)});
}

void PointCloud(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, cloud(command, false));
}

void JitterCloud(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, cloud(command, true));
}

void Obj(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, model(builder, command, shape::ModelTopology::triangles));
}

void WireObj(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, model(builder, command, shape::ModelTopology::wire));
}

void ObjAdj(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, model(builder, command, shape::ModelTopology::adjacency));
}

void ObjPatch(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, model(builder, command, shape::ModelTopology::patches));
    builder.scene.draws.back().state.patch_vertices = 3;
}

void Model(SceneBuilder& builder, const glib::Command& command) {
    draw(builder, command, model(builder, command, shape::ModelTopology::triangles, true));
}

void Shp(SceneBuilder& builder, const glib::Command& command) {
    Obj(builder, command);
}

void Materials(SceneBuilder& builder, const glib::Command& command) {
    builder.materials = command.integer(0) != 0;
}

} // namespace glibview::scene::commands
