#include "scene/builder.hpp"

namespace glibview::commands {
namespace {

constexpr int cone_points = 20;

void draw(Builder& builder, const glib::Command& command, Shape shape) {
    close_open_list(builder);
    builder.add_draw(builder.make_draw(command.where, std::move(shape)));
}

shape::Sphere sphere(const glib::Command& command, bool wire) {
    return {command.number(0), command.whole(1), command.whole(2), wire};
}

shape::Torus torus(const glib::Command& command, bool wire) {
    return {command.number(0), command.number(1), command.whole(2), command.whole(3), wire};
}

shape::Cylinder cylinder(const glib::Command& command, bool wire) {
    return {command.number(0), command.number(0), command.number(1),
            command.whole(2),  command.whole(3),  wire};
}

shape::Cylinder cone(const glib::Command& command, bool wire) {
    return {command.number(0), 0, command.number(1), cone_points, cone_points, wire};
}

shape::Box box(const glib::Command& command, bool wire) {
    return {command.number(0), command.number(1), command.number(2), wire};
}

shape::Quad quad(const glib::Command& command, shape::Plane plane) {
    return {plane, command.number(0), command.number(1), command.whole(2), command.whole(3)};
}

shape::PointCloud cloud(const glib::Command& command, bool jitter) {
    return {command.whole(0), command.whole(1), command.whole(2), jitter};
}

shape::Obj model(const Builder& builder, const glib::Command& command, shape::ObjForm form,
                 bool fitted = false) {
    return {{command.words[0].text, command.words[0].where}, {form, builder.materials, fitted}};
}

} // namespace

void Sphere(Builder& builder, const glib::Command& command) {
    draw(builder, command, sphere(command, false));
}

void WireSphere(Builder& builder, const glib::Command& command) {
    draw(builder, command, sphere(command, true));
}

void Torus(Builder& builder, const glib::Command& command) {
    draw(builder, command, torus(command, false));
}

void WireTorus(Builder& builder, const glib::Command& command) {
    draw(builder, command, torus(command, true));
}

void Cylinder(Builder& builder, const glib::Command& command) {
    draw(builder, command, cylinder(command, false));
}

void WireCylinder(Builder& builder, const glib::Command& command) {
    draw(builder, command, cylinder(command, true));
}

void Cone(Builder& builder, const glib::Command& command) {
    draw(builder, command, cone(command, false));
}

void WireCone(Builder& builder, const glib::Command& command) {
    draw(builder, command, cone(command, true));
}

void Box(Builder& builder, const glib::Command& command) {
    draw(builder, command, box(command, false));
}

void WireBox(Builder& builder, const glib::Command& command) {
    draw(builder, command, box(command, true));
}

void CubeRoom(Builder& builder, const glib::Command& command) {
    draw(builder, command, shape::CubeRoom{});
}

void QuadXY(Builder& builder, const glib::Command& command) {
    draw(builder, command, quad(command, shape::Plane::xy));
}

void QuadXZ(Builder& builder, const glib::Command& command) {
    draw(builder, command, quad(command, shape::Plane::xz));
}

void QuadYZ(Builder& builder, const glib::Command& command) {
    draw(builder, command, quad(command, shape::Plane::yz));
}

void QuadBox(Builder& builder, const glib::Command& command) {
    draw(builder, command, shape::QuadBox{command.whole(0)});
}

void DiskXY(Builder& builder, const glib::Command& command) {
    draw(builder, command,
         shape::Disk{command.number(0), command.number(1), command.whole(2), command.whole(3)});
}

void Circle(Builder& builder, const glib::Command& command) {
    draw(builder, command, shape::Circle{command.number(0), command.whole(1)});
}

void Teapot(Builder& builder, const glib::Command& command) {
    draw(builder, command, shape::Teapot{false});
}

void WireTeapot(Builder& builder, const glib::Command& command) {
    draw(builder, command, shape::Teapot{true});
}

void Soccerball(Builder& builder, const glib::Command& command) {
    draw(builder, command, shape::Soccerball{command.number(0)});
}

void Xarrow(Builder& builder, const glib::Command& command) {
    draw(builder, command, shape::Arrow{command.whole(0)});
}

void PointCloud(Builder& builder, const glib::Command& command) {
    draw(builder, command, cloud(command, false));
}

void JitterCloud(Builder& builder, const glib::Command& command) {
    draw(builder, command, cloud(command, true));
}

void Obj(Builder& builder, const glib::Command& command) {
    draw(builder, command, model(builder, command, shape::ObjForm::triangles));
}

void WireObj(Builder& builder, const glib::Command& command) {
    draw(builder, command, model(builder, command, shape::ObjForm::wire));
}

void ObjAdj(Builder& builder, const glib::Command& command) {
    draw(builder, command, model(builder, command, shape::ObjForm::adjacency));
}

void ObjPatch(Builder& builder, const glib::Command& command) {
    draw(builder, command, model(builder, command, shape::ObjForm::patches));
    builder.scene.draws.back().state.patch_vertices = 3;
}

void Model(Builder& builder, const glib::Command& command) {
    draw(builder, command, model(builder, command, shape::ObjForm::triangles, true));
}

void Shp(Builder& builder, const glib::Command& command) {
    Obj(builder, command);
}

void Materials(Builder& builder, const glib::Command& command) {
    builder.materials = command.whole(0) != 0;
}

} // namespace glibview::commands
